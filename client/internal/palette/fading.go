package palette

import "snake.example/snake/protocol"

// Blinks reports whether something that lasts until a tick shows its other look in
// f. It does so every other moment of its last second and a half.
func Blinks(f *protocol.Frame, until int) bool {
	const warningMS, momentMS = 1500, 200
	leftMS := (until - f.Tick) * f.TickMS
	moment := momentMS/max(f.TickMS, 1) + 1
	return until > 0 && leftMS <= warningMS && (until-f.Tick)/moment%2 == 1
}

// Ghostly reports whether a snake is drawn as a ghost, which is solid while it blinks.
func Ghostly(f *protocol.Frame, s *protocol.Snake) bool {
	return s.GhostUntil > 0 && !Blinks(f, s.GhostUntil)
}
