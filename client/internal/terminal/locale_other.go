//go:build !windows

package terminal

func systemLocale() string { return "" }
