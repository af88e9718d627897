package console

// Say returns an entry of the clients' catalogue, with its placeholders filled in
// from pairs of a name and a value. It is there for this project's own commands:
// entries come and go between releases, and an unknown id is said as it is.
func (c Console) Say(id string, pairs ...any) string { return c.language().Say(id, pairs...) }
