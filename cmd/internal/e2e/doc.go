// Package e2e tests the real programs from outside, over real sockets and in
// real terminals. It holds only tests: one file per subject, and the helpers
// that they share in the harness_*_test.go files.
//
// A test that needs an outside program, such as tmux or nginx, skips when it is
// missing, or fails if SNAKE_TEST_ALL=1. So do the release_*_test.go files
// without the git history from which they build the released programs. A few
// slow tests run only with that setting.
package e2e
