package protocol

import "strings"

// A server for members only answers requests that carry its key, which stands
// for its password. The key goes in KeyHeader, or as KeyPath and the key before
// any route, as in /key/KEY/r/otter.
const (
	KeyHeader = "Snake-Key"
	KeyPath   = "/key/"
	KeyLength = 16
)

// IsKey reports whether text has the shape of a members' key.
func IsKey(text string) bool {
	return len(text) == KeyLength && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// CutKey takes the members' key out of a URL's path, if it holds one.
func CutKey(path string) (rest, key string) {
	parts := strings.Split(path, "/")
	for i := 2; i < len(parts); i++ {
		if "/"+parts[i-1]+"/" == KeyPath && IsKey(parts[i]) {
			key = parts[i]
			return strings.Replace(path, KeyPath+key, "", 1), key
		}
	}
	return path, ""
}

// Login is the body of POST /api/v1/login.
type Login struct {
	Password string `json:"password"`
}

// Membership is the answer to a Login. A server that is open to all has no Key.
type Membership struct {
	Key string `json:"key"`
}
