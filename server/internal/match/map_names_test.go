package match

import (
	"testing"

	"snake.example/snake/engine"
)

func TestAMapIsFoundByTheNameThatMenusShow(t *testing.T) {
	for _, asked := range []string{"rooms", "chambers", "Chambers"} {
		if found, refusal := FindMap(asked, engine.Maps()); found.Name != "rooms" {
			t.Errorf("%s finds %q (%v)", asked, found.Name, refusal)
		}
	}
	if found, _ := FindMap("chambers", append(engine.Maps(), engine.Map{Name: "chambers"})); found.Name != "chambers" {
		t.Errorf("a host's own map gives way to %q", found.Name)
	}
}
