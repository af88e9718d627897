package animation

import (
	"bytes"
	"image"
	"image/gif"
	"time"
)

// Parts of the GIF89a format.
const (
	headerBytes = 13 + 3*paletteSize
	loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	trailer     = ";"
	delayUnit   = 10 * time.Millisecond
)

// A film is a GIF that grows by a picture at a time. Package gif wants all the
// pictures at once, which could take a gigabyte, so it is given them singly and
// its files are joined.
type film struct {
	file    bytes.Buffer
	shown   []uint8
	elapsed time.Duration
}

func (f *film) size() int { return f.file.Len() }

func (f *film) add(picture *image.Paletted, duration time.Duration) {
	// Rounding the total, not each delay, keeps the pace true.
	delay := (f.elapsed+duration)/delayUnit - f.elapsed/delayUnit
	f.elapsed += duration
	var single bytes.Buffer
	_ = gif.EncodeAll(&single, &gif.GIF{ // it fails only for a picture that doesn't match its Config
		Image: []*image.Paletted{f.changes(picture)}, Delay: []int{int(delay)}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{ColorModel: picture.Palette, Width: picture.Rect.Dx(), Height: picture.Rect.Dy()},
	})
	header := single.Next(headerBytes)
	if f.size() == 0 {
		f.file.Write(header)
		f.file.WriteString(loopForever)
	}
	f.file.Write(single.Next(single.Len() - len(trailer)))
}

// changes returns the part of picture that differs from the one before, and is
// transparent elsewhere. That is what keeps the file small.
func (f *film) changes(picture *image.Paletted) *image.Paletted {
	if f.shown == nil {
		f.shown = make([]uint8, len(picture.Pix))
	}
	changed := image.NewPaletted(picture.Rect, picture.Palette)
	var area image.Rectangle
	for i, pixel := range picture.Pix {
		if pixel != f.shown[i] {
			changed.Pix[i], f.shown[i] = pixel, pixel
			x, y := i%picture.Stride, i/picture.Stride
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if area.Empty() {
		area = image.Rect(0, 0, 1, 1)
	}
	return changed.SubImage(area).(*image.Paletted)
}

func (f *film) finish() []byte {
	f.file.WriteString(trailer)
	return f.file.Bytes()
}
