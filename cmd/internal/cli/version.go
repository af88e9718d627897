package cli

import "runtime/debug"

// stamped is set by the linker in a release, and never changes afterwards.
var stamped string

// Version returns the release's version, or else what Go recorded about the
// build, or else "devel".
func Version() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
