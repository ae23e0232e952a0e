package htpasswd

import "testing"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "ann:$apr1$a$b\nbob:{SHA}c=\n"
	for _, text := range []string{
		clean,
		"\ufeffbob:{SHA}c=\r\nann:$apr1$a$b\r\n",
		"ann:old\n\nbob:{SHA}c= \nann:$apr1$a$b",
	} {
		users, err := Parse([]byte(text))
		if got := string(users.Format()); err != nil || got != clean {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestBadLineIsNamedButNotShown(t *testing.T) {
	for _, line := range []string{"hunter2", ":hunter2", "hunter2:", "b\x00o\x00b\x00:hunter2"} {
		_, err := Parse([]byte("ann:x\n" + line))
		if err == nil || err.Error() != "line 2 is not a user, a colon and a hash" {
			t.Errorf("%q gives %v", line, err)
		}
	}
}
