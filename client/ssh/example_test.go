package ssh_test

import (
	"log"
	"net"

	"snake.example/snake/client/ssh"
)

func Example() {
	var game ssh.Game // such as the result of server.New
	door, err := ssh.New(ssh.Config{Game: game, HostKeyFile: "ssh_host_key"})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", ":2222")
	if err != nil {
		log.Fatal(err)
	}
	log.Print("the host key is ", door.Fingerprint())
	log.Print(door.Serve(listener))
}
