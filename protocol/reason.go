package protocol

// A Reason tells apart the refusals with CodeBadOption that a menu can lead to, so
// that a client can word them in any language. Later versions may add more.
type Reason string

// The reasons for which choices don't go together.
const (
	ReasonCourseAlone   Reason = "course_alone"
	ReasonCourseBoard   Reason = "course_board"
	ReasonEndlessSeries Reason = "endless_series"
	ReasonEndlessTeams  Reason = "endless_teams"
	ReasonSeatsForTeams Reason = "seats_for_teams"
	ReasonNoRising      Reason = "no_rising"
	ReasonRisingMix     Reason = "rising_mix"
)
