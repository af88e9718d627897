package botrun

import (
	"errors"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startFamily starts command in a job object, and returns a function that
// kills the job. Windows does the same when this process ends.
func startFamily(command *exec.Cmd) (killAll func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	// This fails only for a process that has already ended.
	_ = command.Process.WithHandle(func(handle uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(handle))
	})
	return func() {
		_ = windows.CloseHandle(job)
		_ = command.Process.Kill()
	}, nil
}

// SplitCommand turns a command line into a program and its arguments.
func SplitCommand(commandLine string) ([]string, error) {
	words, err := windows.DecomposeCommandLine(commandLine)
	if err == nil && (len(words) == 0 || words[0] == "") {
		return nil, errNoCommand
	}
	return words, err
}
