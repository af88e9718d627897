package e2e

import (
	"strings"
	"testing"
)

func TestTheTerminalAsksForThePasswordAtThePromptAndInTheMenu(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--password", clubPassword)
	ada := startClient(t, clientEnv(t), s.Address, "--room", "otter", "--name", "ada")
	ada.AwaitText("Password:")
	ada.Type(clubPassword + "\n")
	ada.AwaitText("otter", "/key/")

	bob := startClient(t, clientEnv(t), "--name", "bob")
	bob.AwaitText("Press any key")
	bob.Press("Space")
	bob.AwaitText("Quick race")
	bob.Press("3")
	bob.AwaitText("Type an address")
	bob.Press("3")
	bob.Type(s.Address + "/r/otter\r")
	bob.AwaitText("members only")
	bob.Type("open up")
	if screen := bob.AwaitText("*******"); strings.Contains(screen, "open up") {
		t.Errorf("the password shows:\n%s", screen)
	}
	bob.Press("Enter")
	bob.AwaitText("not the password")
	bob.Type(clubPassword + "\r")
	bob.AwaitText("ada", "bob")
}
