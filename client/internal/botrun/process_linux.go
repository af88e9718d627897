package botrun

import "syscall"

// dieWithParent covers the case that this process is killed outright.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
