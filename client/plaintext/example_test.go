package plaintext_test

import (
	"fmt"

	"snake.example/snake/client/plaintext"
)

func ExampleTOML() {
	fmt.Printf("%q\n", plaintext.TOML([]byte("\ufeffname\u00a0= “ada”\r\n")))
	// Output: "name = \"ada\"\n"
}
