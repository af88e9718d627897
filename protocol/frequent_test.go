package protocol_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"snake.example/snake/protocol"
)

func FuzzShortcuts(f *testing.F) {
	for _, rest := range []string{`up"}`, `left","tick":57}`, `up","tick":0}`, `up","tick":07}`, `up","tick":+7}`, `up","tick":-7}`,
		`up","tick":}`, `up"7}`, `up","tick":1_0}`, `up","tick":99999999999999999999}`, `\u0075p"}`, `up"}}`, `up`, `up","type":"leave"}`} {
		f.Add(rest, 23, len(rest)-10, len(rest)%2)
	}
	f.Fuzz(func(t *testing.T, rest string, rtt, spare, late int) {
		text := `{"type":"turn","dir":"` + rest
		got, gotErr := protocol.Decode([]byte(text))
		// The space leads past the shortcut.
		want, wantErr := protocol.Decode([]byte(" " + text))
		if !reflect.DeepEqual(got, want) || (gotErr == nil) != (wantErr == nil) {
			t.Errorf("%s gives %+v, %v; want %+v, %v", text, got, gotErr, want, wantErr)
		}
		for _, timing := range []*protocol.Timing{{RTTMS: rtt, Late: late}, {RTTMS: rtt, SpareMS: &spare, Late: late}} {
			want, _ := json.Marshal(struct {
				Type string `json:"type"`
				*protocol.Timing
			}{"timing", timing})
			if got := protocol.Encode(timing); string(got) != string(want) {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	})
}
