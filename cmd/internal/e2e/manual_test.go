package e2e

import (
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/engine"
)

var (
	project     = os.DirFS(projectRoot)
	fencedBlock = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan    = regexp.MustCompile("`([^`\n]+)`")
)

// projectFiles returns the text of the files that match any of the patterns, by path.
func projectFiles(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, pattern := range patterns {
		names, _ := fs.Glob(project, pattern)
		if len(names) == 0 {
			t.Errorf("no file matches %s", pattern)
		}
		for _, name := range names {
			text, err := fs.ReadFile(project, name)
			if err != nil {
				t.Fatal(err)
			}
			files[name] = string(text)
		}
	}
	return files
}

func manualPages(t *testing.T) map[string]string { return projectFiles(t, "README.md", "docs/*.md") }

// captures returns what the pattern's first group holds in each match.
func captures(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// codeIn returns the lines of a page's code blocks, and its inline code.
func codeIn(page string) []string {
	blocks := strings.Join(fencedBlock.FindAllString(page, -1), "\n")
	return append(strings.Split(blocks, "\n"), captures(codeSpan, fencedBlock.ReplaceAllString(page, ""))...)
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	heading, punctuation := regexp.MustCompile(`(?m)^#+ (.*)$`), regexp.MustCompile(`[^\pL\pN _-]`)
	for _, title := range captures(heading, fencedBlock.ReplaceAllString(page, "")) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title), ""), " ", "-"))
	}
	return anchors
}

func TestTheManualsLinksAndPathsLeadSomewhere(t *testing.T) {
	t.Parallel()
	pages := manualPages(t)
	link := regexp.MustCompile(`\]\(([^):]+)\)`)
	sourcePath := regexp.MustCompile(`^(?:\.ci|client|cmd|engine|packaging|protocol|server)/[\w./-]+$`)
	for name, page := range pages {
		if name != "README.md" && !strings.Contains(pages["README.md"], "]("+name+")") {
			t.Errorf("README.md has no link to %s", name)
		}
		for _, target := range captures(link, page) {
			file, anchor, _ := strings.Cut(target, "#")
			file = path.Join(path.Dir(name), file)
			if target[0] == '#' {
				file = name
			}
			if _, err := fs.Stat(project, file); err != nil || anchor != "" && !slices.Contains(anchorsOf(pages[file]), anchor) {
				t.Errorf("%s has a dead link to %s", name, target)
			}
		}
		for _, code := range codeIn(page) {
			if _, err := fs.Stat(project, code); err != nil && sourcePath.MatchString(code) {
				t.Errorf("%s names %s, which does not exist", name, code)
			}
		}
	}
}

func TestTheManualNamesOnlyFlagsThatExist(t *testing.T) {
	t.Parallel()
	// Code that starts with a flag may mean any of the programs, which are listed under "" too.
	offers := map[string][]string{}
	for _, program := range []string{"snake-server", "snake-client", "snake-bench"} {
		// A test that fails prints the output of all that it ran, which here would bury the cause.
		t.Run(program, func(t *testing.T) {
			for _, command := range append(helpOf(t, binary(t, program), "").commands, "") {
				for _, flag := range helpOf(t, binary(t, program), command).flags {
					offers[program] = append(offers[program], strings.TrimSuffix(flag, "="))
				}
			}
		})
		offers[""] = append(offers[""], offers[program]...)
	}
	call, flag := regexp.MustCompile(`(?:^|[ /])(snake-(?:server|client|bench)) .*|^--\w.*`), regexp.MustCompile(`(?:^| )(--\w[\w-]*)`)
	for name, page := range manualPages(t) {
		for _, code := range codeIn(page) {
			for _, match := range call.FindAllStringSubmatch(code, -1) {
				for _, given := range captures(flag, match[0]) {
					if !slices.Contains(offers[match[1]], given) {
						t.Errorf("%s has the unknown flag %s in: %s", name, given, code)
					}
				}
			}
		}
	}
}

// go test passes when its pattern selects nothing, so a renamed test would go unnoticed.
func TestTheManualsGoTestCommandsSelectSomething(t *testing.T) {
	t.Parallel()
	command := regexp.MustCompile(`go test \./(\w[\w/]*)(.*)`)
	selection, flag := regexp.MustCompile(` -(?:run|bench|fuzz) '?(\^?[\w.][^ '/]*)`), regexp.MustCompile(` -([a-z][a-z-]*)`)
	function := regexp.MustCompile(`(?m)^func ((?:Test|Benchmark|Fuzz)\w+)`)
	goFlags := strings.Fields("bench benchtime count fuzz fuzztime race run timeout v")
	for name, page := range manualPages(t) {
		for _, match := range command.FindAllStringSubmatch(strings.Join(codeIn(page), "\n"), -1) {
			source := strings.Join(slices.Collect(maps.Values(projectFiles(t, match[1]+"/*_test.go"))), "\n")
			for _, pattern := range captures(selection, match[2]) {
				if !slices.ContainsFunc(captures(function, source), regexp.MustCompile(pattern).MatchString) {
					t.Errorf("%s: %s selects nothing in: %s", name, pattern, match[0])
				}
			}
			for _, given := range captures(flag, match[2]) {
				if !slices.Contains(goFlags, given) && !regexp.MustCompile(`flag\.\w+\("`+given+`"`).MatchString(source) {
					t.Errorf("%s has the unknown flag -%s in: %s", name, given, match[0])
				}
			}
		}
	}
}

func TestTheManualsRoutesAreServed(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	unknown := s.Get("/api/v1/unknown")
	route := regexp.MustCompile(`^(?:(GET|POST|DELETE) )?(/(?:api/v1|r|replay|tv)/[\w/]*|/ws|/\w+z)(?:\?|$)`)
	for name, page := range manualPages(t) {
		for _, code := range codeIn(page) {
			match := route.FindStringSubmatch(code)
			if match == nil {
				continue
			}
			// The API may well know a route and not the save or the replay that it names.
			got := s.Request(match[1], match[2], "")
			if got.Body == unknown.Body || got.Status == http.StatusMethodNotAllowed || got.Status == http.StatusNotFound && !strings.HasPrefix(match[2], "/api/") {
				t.Errorf("%s names %s, which answers %d %s", name, code, got.Status, got.Body)
			}
		}
	}
}

func TestTheManualListsEveryRouteErrorCodeAndMetric(t *testing.T) {
	t.Parallel()
	manual := strings.Join(slices.Collect(maps.Values(manualPages(t))), "\n")
	for file, declaration := range map[string]string{
		"server/internal/api/api.go":         `"([A-Z]+ /api/v1/[\w/]*)`,
		"protocol/error.go":                  `Code += "(\w+)"`,
		"server/internal/metrics/metrics.go": `"(snake_\w+)"`,
	} {
		names := captures(regexp.MustCompile(declaration), projectFiles(t, file)[file])
		if len(names) == 0 {
			t.Errorf("found no names in %s", file)
		}
		for _, name := range names {
			if !strings.Contains(manual, "`"+name) {
				t.Errorf("the manual lacks %s, from %s", name, file)
			}
		}
	}
}

func TestTheManualStatesTheServersDefaultLimits(t *testing.T) {
	t.Parallel()
	limits := strings.NewReplacer(",", "", " MiB", "MiB").Replace(readManual(t, "limits.md"))
	help := strings.Join(strings.Fields(runCommand(t, scratchEnv(t), "snake-server", "--help").Stdout), " ")
	defaults := regexp.MustCompile(`(--max-[a-z-]+)=.*?\(default: (\w+)\)`).FindAllStringSubmatch(help, -1)
	if len(defaults) == 0 {
		t.Fatalf("found no limits in: %s", help)
	}
	for _, limit := range defaults {
		if row := "| `" + limit[1] + "` | " + limit[2] + " |"; !strings.Contains(limits, row) {
			t.Errorf("docs/limits.md has no row that begins with %s", row)
		}
	}
}

func TestTheManualStatesEachModesBoardAndPace(t *testing.T) {
	t.Parallel()
	page := strings.NewReplacer(", wraps", "", "up to ", "").Replace(readManual(t, "modes.md"))
	for _, m := range engine.Modes() {
		rows := []string{fmt.Sprintf("| `%s` | %d×%d | %d ms | %d |", m.Name, m.Settings.Width, m.Settings.Height, m.TickMS, m.MaxPlayers)}
		if m.Rise != (engine.Rise{}) {
			rows = append(rows, fmt.Sprintf("| `%s` | %d ms | %d ms | %d |", m.Name, m.Rise.StartMS, m.Rise.FloorMS, m.Rise.Points))
		}
		for _, row := range rows {
			if !strings.Contains(page, row) {
				t.Errorf("docs/modes.md has no row that begins with %s", row)
			}
		}
	}
}
