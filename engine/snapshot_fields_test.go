package engine

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"testing"
	"unsafe"
)

// notStored lists the fields that follow from the rest, or last only for a tick.
var notStored = []string{
	"Game.board", "Game.hazardDepth", "Game.longestLane", "Game.eaten",
	"Snake.alive", "Snake.from", "Snake.to", "Snake.solid",
}

// A filler sets every stored field below a value. No two numbers near each other are alike.
type filler struct {
	t    *testing.T
	last int
}

func (f *filler) next() int {
	f.last = f.last%250 + 1
	return f.last
}

func (f *filler) fill(v reflect.Value) {
	if body, ok := v.Addr().Interface().(*ring); ok {
		for range 100 { // enough to make its record a long one
			body.extend(Point{f.next(), f.next()})
		}
		return
	}
	switch {
	case v.CanInt():
		v.SetInt(int64(f.next()))
	case v.CanUint():
		v.SetUint(uint64(f.next()))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString(string(rune('a' + f.next())))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if !slices.Contains(notStored, v.Type().Name()+"."+field.Name) {
				f.fill(reflect.NewAt(field.Type, unsafe.Pointer(value.UnsafeAddr())).Elem())
			}
		}
	default:
		f.t.Fatalf("can't fill a %v", v.Type())
	}
}

func TestEveryFieldOfAGameAndItsSettingsIsStored(t *testing.T) {
	var full, read Game
	(&filler{t: t}).fill(reflect.ValueOf(&full).Elem())
	var c codec
	home, readHome := Point{3, 255}, Point{}
	full.fields(&c, &home)
	expect(t, "error", readFields(c.data, &read, &readHome), nil)
	expect(t, "home", readHome, home)
	if lost := firstDifference(reflect.ValueOf(full), reflect.ValueOf(read)); lost != "" {
		t.Errorf("Game%s is lost: give it a line in snapshot.go, or add it to notStored", lost)
	}
}

// firstDifference returns the path to a field that differs, or "".
func firstDifference(a, b reflect.Value) string {
	switch a.Kind() {
	case reflect.Pointer:
		if !a.IsNil() && !b.IsNil() {
			return firstDifference(a.Elem(), b.Elem())
		}
	case reflect.Struct:
		for i := range a.NumField() {
			if path := firstDifference(a.Field(i), b.Field(i)); path != "" {
				return "." + a.Type().Field(i).Name + path
			}
		}
		return ""
	case reflect.Slice, reflect.Array:
		if a.Len() != b.Len() {
			return "'s length"
		}
		for i := range a.Len() {
			if path := firstDifference(a.Index(i), b.Index(i)); path != "" {
				return "[]" + path
			}
		}
		return ""
	}
	if !a.Equal(b) {
		return "'s value"
	}
	return ""
}

func TestAFieldOfALaterVersionIsSkippedOnlyIfItSaysSo(t *testing.T) {
	snapshot, err := os.ReadFile("testdata/snapshot-2.bin")
	expect(t, "error", err, nil)
	original, _ := Restore(snapshot)
	for name, write := range map[string]func(*codec, tag){
		"a number": func(c *codec, t tag) { integer(c, t, new(-300)) },
		"a list":   func(c *codec, t tag) { c.points(t, &[]Point{{1, 2}, {3, 4}}) },
	} {
		for mark, want := range map[tag]error{skippable: nil, 0: errUnknownField} {
			c := codec{data: slices.Clone(snapshot[:len(snapshot)-4])}
			write(&c, mark|1000)
			g, err := Restore(sealed(c.data))
			if !errors.Is(err, want) || err == nil && !reflect.DeepEqual(g, original) {
				t.Errorf("%s at the end of the game gives %v, want %v and the same game", name, err, want)
			}

			// Within a list, it stands between fields that are known.
			food, read := []Food{{At: Point{1, 1}, Size: 2}, {Size: 1}}, []Food(nil)
			c = codec{}
			list(&c, 1, &food, func(f *Food, c *codec) { c.point(1, &f.At); write(c, mark|2); integer(c, 3, &f.Size) })
			c.reading = true
			list(&c, 1, &read, func(f *Food, c *codec) { c.point(1, &f.At); integer(c, 3, &f.Size) })
			if !errors.Is(c.err, want) || c.err == nil && !slices.Equal(read, food) {
				t.Errorf("%s in each food gives %v and %v, want %v", name, read, c.err, want)
			}
		}
	}
}

// This is what lets an older version open a game that uses nothing new.
func TestAFieldThatIsZeroOrUsualIsLeftOut(t *testing.T) {
	var c codec
	(&Snake{health: fullHealth}).fields(&c)
	(&Food{Size: 1}).fields(&c)
	expect(t, "bytes written", len(c.data), 0)
}
