package tui_test

import (
	"context"
	"fmt"
	"log"

	"snake.example/snake/client"
	"snake.example/snake/client/tui"
)

// A client for one club's server, which goes straight to its room.
func ExampleRun() {
	address, err := client.ParseAddress("snake.example.org")
	if err != nil {
		log.Fatal(err)
	}
	if err := tui.Run(context.Background(), tui.Config{Server: client.Server{Address: address}, Room: "club"}); err != nil {
		log.Fatal(err)
	}
}

func ExampleChooseLanguage() {
	fmt.Println(tui.ChooseLanguage("", "", []string{"LANG=zh_CN.UTF-8"}))
	// Output: zh
}
