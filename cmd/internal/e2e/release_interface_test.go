package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

func TestReleasedPackagesKeepTheirAPI(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		if err := dependOnSource(); err != nil {
			t.Fatal(err)
		}
		for _, change := range apidiff.ModuleChanges(publicPackages(t, old.source()), publicPackages(t, projectRoot)).Changes {
			if !change.Compatible {
				t.Error(change.Message)
			}
		}
	})
}

// publicPackages loads whatever another module can import from the one in dir.
func publicPackages(t *testing.T, dir string) *apidiff.Module {
	t.Helper()
	const importable = `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`
	listed, err := toolOutput(dir, "go", "list", "-f", importable, "./...")
	if err != nil {
		t.Fatal(err)
	}
	paths := slices.DeleteFunc(strings.Fields(string(listed)), func(path string) bool { return strings.Contains(path+"/", "/internal/") })
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes | packages.NeedModule}, paths...)
	if err != nil || len(paths) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("can't load %v in %s: %v", paths, dir, err)
	}
	module := &apidiff.Module{Path: loaded[0].Module.Path}
	for _, p := range loaded {
		module.Packages = append(module.Packages, p.Types)
	}
	return module
}

func TestReleasedCommandsFlagsAndVariablesRemain(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		for _, name := range []string{"snake-server", "snake-client", "snake-bench"} {
			was := helpOf(t, old.binary(t, name), "")
			if len(was.commands) == 0 {
				t.Errorf("found no commands in the help of %s", name)
			}
			for _, command := range append(was.commands, "") {
				was, is := helpOf(t, old.binary(t, name), command), helpOf(t, binary(t, name), command)
				for _, offer := range was.offers() {
					if !slices.Contains(is.offers(), offer) {
						t.Errorf("%s %s has lost %s", name, command, offer)
					}
				}
			}
		}
	})
}

// The server's settings are named like its flags. An empty value changes
// nothing, but an unknown name stops the server.
func TestReleasedServerSettingsRemain(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		var settings strings.Builder
		for _, flag := range helpOf(t, old.binary(t, "snake-server"), "").flags {
			if name, takesValue := strings.CutSuffix(flag[2:], "="); takesValue && name != "config" {
				fmt.Fprintf(&settings, "%s = \"\"\n", name)
			}
		}
		mustContain(t, settings.String(), "max-rooms")
		for _, program := range []string{old.binary(t, "snake-server"), binary(t, "snake-server")} {
			s := newServer(t, "--config", scratchFile(t, "server.toml", settings.String()))
			s.Program = program
			s.Start()
			s.Stop()
		}
	})
}

// A helpPage is what --help says that a command takes.
type helpPage struct {
	commands  []string // such as "admin rooms"
	flags     []string // such as "--watch", or "--speed=" for one with a value
	choices   []string // such as "--speed=easy"
	variables []string
}

func (p helpPage) offers() []string {
	return slices.Concat(p.commands, p.flags, p.choices, p.variables)
}

var (
	helpCommand  = regexp.MustCompile(`(?m)^  (\w[\w-]*(?: \w[\w-]*)*)`)
	helpFlag     = regexp.MustCompile(`(?m)^ {2,6}(?:-\w, )?(--[\w-]+=?)(\S*)`)
	helpVariable = regexp.MustCompile(`\$SNAKE_\w+`)
)

func helpOf(t *testing.T, program, command string) helpPage {
	t.Helper()
	text := mustSucceed(t, runProgram(t, clientEnv(t), program, append(strings.Fields(command), "--help")...))
	page := helpPage{variables: helpVariable.FindAllString(text, -1)}
	_, commands, _ := strings.Cut(text, "\nCommands:\n")
	for _, match := range helpCommand.FindAllStringSubmatch(commands, -1) {
		page.commands = append(page.commands, match[1])
	}
	for _, match := range helpFlag.FindAllStringSubmatch(text, -1) {
		page.flags = append(page.flags, match[1])
		if choices := strings.Split(match[2], "|"); len(choices) > 1 {
			for _, choice := range choices {
				page.choices = append(page.choices, match[1]+choice)
			}
		}
	}
	if len(page.flags) == 0 || len(page.variables) == 0 {
		t.Fatalf("found no flags or no variables in:\n%s", text)
	}
	return page
}
