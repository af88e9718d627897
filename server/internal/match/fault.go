package match

import "snake.example/snake/protocol"

// NoteFault says what has kept a living snake's program from answering, until
// further notice. Should the snake crash meanwhile, that is the cause. Anything
// but a bot's cause says that the program answers again.
func (m *Match) NoteFault(id int, fault protocol.Cause) {
	r := m.find(id)
	if !r.alive() || m.Over() {
		return
	}
	switch fault {
	case protocol.CauseBotCrash, protocol.CauseBotTimeout, protocol.CauseBotAnswer:
		r.Fault = fault
	default:
		r.Fault = ""
	}
}
