//go:build !unix

package terminal

const hasJobControl = false

func stopProcess() {}
