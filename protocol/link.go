package protocol

// A LinkRequest is the body of the two routes that make two tokens one person.
type LinkRequest struct {
	// Name is for POST /api/v1/links: the name that the other device is to take.
	// Without it, that is the name of the person's latest game.
	Name string `json:"name,omitempty"`
	// Code is for POST /api/v1/links/redeem, as it was typed.
	Code string `json:"code,omitempty"`
}

// LinkCode answers POST /api/v1/links. Whoever redeems it becomes the token's person.
type LinkCode struct {
	Code string `json:"code"`
	// Seconds is how long it lasts.
	Seconds int `json:"seconds"`
}

// Linked answers POST /api/v1/links/redeem. Both tokens stay as they are, and
// from now on stand for one person, who has the games and saves of both.
type Linked struct {
	// Name is the one to play under, or "" if the person has none.
	Name  string `json:"name"`
	Games int    `json:"games"`
}
