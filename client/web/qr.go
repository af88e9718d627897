package web

import (
	"bytes"
	"fmt"
	"image/color"
	"net/http"

	"github.com/boombuler/barcode/qr"
)

const (
	// maxLinkBytes holds a room's longest name, percent-encoded, and a long address.
	maxLinkBytes = 1024
	// quietZone is the blank border, in modules, that scanners need.
	quietZone = 4
)

// serveQR draws the query's link as a QR code.
func serveQR(w http.ResponseWriter, r *http.Request) {
	link := r.URL.Query().Get("link")
	if link == "" || len(link) > maxLinkBytes {
		http.Error(w, fmt.Sprintf("A QR code needs ?link= with 1 to %d bytes.", maxLinkBytes), http.StatusBadRequest)
		return
	}
	code, err := qr.Encode(link, qr.M, qr.Unicode)
	if err != nil {
		http.Error(w, "This link makes no QR code: "+err.Error(), http.StatusBadRequest)
		return
	}

	modules := code.Bounds().Dx()
	side := modules + 2*quietZone
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M0 0h%[1]dv%[1]dH0z"/><path d="`, side)
	for y := range modules {
		for x := range modules {
			if color.GrayModel.Convert(code.At(x, y)) == (color.Gray{}) {
				fmt.Fprintf(&svg, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
			}
		}
	}
	svg.WriteString(`"/></svg>`)
	newFile("qr.svg", svg.Bytes()).serve(w, r, "private, max-age=3600")
}
