package quota

import "snake.example/snake/protocol"

const (
	// A class behind one address can show and enter a code each at the same time.
	linksPerMinute, linksAtOnce = 30, 60
	// However many addresses there are, they guess no faster than this.
	guessesPerSecond = 100
)

// Link counts a link code that is shown or entered.
func (a *Account) Link() *protocol.Error {
	if a == nil || a.links.Allow() {
		return nil
	}
	return protocol.Errorf(protocol.CodeTooManyRequests, "Your address has shown or tried more than %d codes a minute. Wait a moment.", linksPerMinute)
}

// Guess counts a link code that anyone enters.
func (q *Quota) Guess() *protocol.Error {
	if q.guesses.Allow() {
		return nil
	}
	return protocol.Errorf(protocol.CodeTooManyRequests, "This server is being sent more than %d codes a second. Try again in a moment.", guessesPerSecond)
}
