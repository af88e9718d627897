package screen

import (
	"errors"

	"snake.example/snake/client"
)

// requests are those of a session that still wait for their answers.
type requests []request

type request struct {
	answer <-chan client.Answer
	then   func(client.Answer)
}

func (waiting *requests) add(answer <-chan client.Answer, then func(client.Answer)) {
	*waiting = append(*waiting, request{answer, then})
}

// deliver hands over the answers that have come. Their handlers may add requests.
func (waiting *requests) deliver() {
	all := *waiting
	*waiting = nil
	for _, r := range all {
		select {
		case answer := <-r.answer:
			r.then(answer)
		default:
			*waiting = append(*waiting, r)
		}
	}
}

// unanswered reports whether a request failed for want of a connection.
func unanswered(err error) bool {
	failure, ok := errors.AsType[*client.Error](err)
	return ok && failure.Kind == client.Unanswered
}
