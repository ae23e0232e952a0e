// Package htpasswd reads and writes Apache's password files.
package htpasswd

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Users holds each user's password hash.
type Users map[string]string

// Parse reads a file of "user:hash" lines. Its errors hold no text of the file.
func Parse(content []byte) (Users, error) {
	users, number := Users{}, 0
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\ufeff")) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		user, hash, _ := strings.Cut(line, ":")
		if !Fits(user, hash) {
			return nil, fmt.Errorf("line %d is not a user, a colon and a hash", number)
		}
		users[user] = hash
	}
	return users, nil
}

// Fits reports whether a user and a hash make exactly one line of the file.
func Fits(user, hash string) bool {
	return user != "" && hash != "" && !strings.ContainsAny(user, ":\r\n\x00") && !strings.ContainsAny(hash, "\r\n\x00")
}

// Hashed reports whether a master can check a password against the hash.
func Hashed(hash string) bool {
	return slices.ContainsFunc([]string{"$apr1$", "$2y$", "$2a$", "{SHA}"}, func(prefix string) bool { return strings.HasPrefix(hash, prefix) })
}

// Format writes the file, sorted by user. It is never nil.
func (u Users) Format() []byte {
	content := []byte{}
	for _, user := range slices.Sorted(maps.Keys(u)) {
		content = fmt.Appendf(content, "%s:%s\n", user, u[user])
	}
	return content
}
