package report

import "snake.example/snake/protocol"

// Results is how a tournament went. Package tournament explains the figures.
type Results struct {
	Mode string `json:"mode"`
	Map  string `json:"map"`
	Seed int64  `json:"seed,string"`
	// Planned is more than the number of Games if the tournament was stopped.
	Planned   int `json:"planned"`
	TimeoutMS int `json:"timeout_ms"`
	// Ladder is best first.
	Ladder []Standing `json:"ladder"`
	Games  []Game     `json:"games"`
}

// A Standing is one bot's line in the ladder.
type Standing struct {
	// Entrant is the number by which a Result names it.
	Entrant int    `json:"entrant"`
	Name    string `json:"name"`
	// Margin is 0 for a bot that has no Rating.
	Rating       float64 `json:"rating"`
	Margin       float64 `json:"margin"`
	Games        int     `json:"games"`
	Wins         int     `json:"wins"`
	MeanPlace    float64 `json:"mean_place"`
	MeanSurvival float64 `json:"mean_survival"`
	Timeouts     int     `json:"timeouts"`
	Crashes      int     `json:"crashes"`
	BadAnswers   int     `json:"bad_answers"`
	Failure      string  `json:"failure,omitempty"`
}

// A Game is one that AddGame has written.
type Game struct {
	Number int `json:"number"`
	Ticks  int `json:"ticks"`
	// Results is by seat, so the first is snake 1's.
	Results []Result `json:"results"`
}

// A Result is how one game went for one bot. A tournament.Result converts to it.
type Result struct {
	Entrant    int            `json:"entrant"`
	Place      int            `json:"place"`
	Score      int            `json:"score"`
	Survived   int            `json:"survived"`
	Death      protocol.Cause `json:"death,omitempty"`
	By         int            `json:"by,omitempty"`
	Timeouts   int            `json:"timeouts,omitempty"`
	Crashes    int            `json:"crashes,omitempty"`
	BadAnswers int            `json:"bad_answers,omitempty"`
	Failure    string         `json:"-"`
}
