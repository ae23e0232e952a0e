package inventory

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A document is one file on its way into the inventory. Opening and parsing it
// touch nothing else, so that many can be read at once.
type document struct {
	// src is nil if there is no text to read.
	src *source
	// locked marks a vault without its password, and program a file that Ansible would run.
	locked, program bool
	// root is the content as YAML or JSON. It is nil after a syntax error.
	root     *Value
	problems []Problem
	repeats  []repeat
	sealed   []sealedValue
	// anchored holds the values that have a YAML anchor.
	anchored map[*Value]bool
	// replaced holds the entry that each repeated key replaces.
	replaced map[Position]Entry
}

// openDocument reads, decrypts and decodes a file.
func openDocument(path string, vault *vault) (*document, error) {
	start := startOf(path)
	refuse := func(problem Problem) (*document, error) { return &document{problems: []Problem{problem}}, nil }
	data, err := readFileOrPipe(path)
	if errors.Is(err, errNotRegular) || errors.Is(err, errTooLarge) {
		return refuse(syntaxError(start, "this is "+errors.Unwrap(err).Error(), "an inventory is made of text files; move this one out of it"))
	}
	if err != nil {
		return nil, err
	}
	doc := &document{program: isProgram(path, data)}
	text, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	mark, secret := markOf(data), isVault(text)
	if mark == markUTF16LE || mark == markUTF16BE || secret && mark == markUTF8 {
		doc.problems = append(doc.problems, unportableEncoding(start, mark))
	}
	if secret {
		switch data, err = vault.decrypt(text, start); {
		case errors.Is(err, errNoPassword):
			doc.locked = true
			doc.problems = append(doc.problems, Problem{
				Kind: Unread, Pos: start,
				Message: "this file is encrypted, and its vault password is not given",
				Help:    "give --vault-password-file or set ANSIBLE_VAULT_PASSWORD_FILE",
			})
			return doc, nil
		case errors.Is(err, errDamagedVault):
			return refuse(damagedVault(start, err))
		case err == nil:
			text, err = decode(data)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if strings.Contains(text, "\x00") {
		doc.problems = []Problem{syntaxError(start, "this is not a text file: it holds NUL bytes", "if it is UTF-16 without a byte-order mark, save it as UTF-8")}
		return doc, nil
	}
	if max(strings.Count(text, "\n"), strings.Count(text, "\r")) > maxLines {
		return refuse(pastLimit(start, "this file", maxLines, "lines"))
	}
	doc.src = newSource(path, text)
	doc.src.mark, doc.src.secret = mark, secret
	return doc, nil
}

func unportableEncoding(start Position, mark byteOrderMark) Problem {
	message := "the file is in UTF-16, which Ansible cannot read"
	if mark == markUTF8 {
		message = "the file starts with a byte-order mark, which Ansible takes for part of the first line"
	}
	return Problem{Kind: Unportable, Pos: start, Message: message, Help: "save the file as UTF-8 without a byte-order mark"}
}

// parse reads the text as JSON if it is that, and otherwise as YAML.
func (d *document) parse() {
	if d.src == nil {
		return
	}
	if problem, found := d.src.notUTF8(0, len(d.src.text)); found {
		d.problems = append(d.problems, problem)
		return
	}
	if isJSONObject(d.src.text) {
		d.parseJSON()
	} else {
		d.parseYAML()
	}
	if d.root != nil && d.src.secret {
		markSecret(d.root)
	}
}

// parseVariables parses a document that must hold nothing but variables.
func (d *document) parseVariables() {
	if d.parse(); d.root != nil && d.root.Kind != Dict && !isEmpty(d.root) {
		d.problems = append(d.problems, syntaxError(d.root.Pos, "variables must be a YAML mapping here", "write name: value on each line; name=value is for INI inventories"))
		d.root = nil
	}
}

func isJSONObject(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && json.Valid([]byte(text))
}

// The keys by which Ansible's JSON marks special strings.
const (
	vaultKey  = "__ansible_vault"
	unsafeKey = "__ansible_unsafe"
)

func (d *document) parseJSON() {
	p := literalParser{text: d.src.text, dialect: validJSON, locate: d.src.pos}
	if d.root = p.parse(); d.root == nil {
		problem, _ := p.limitProblem()
		d.problems = append(d.problems, problem)
		return
	}
	d.repeats = p.repeats
	eachPart(d.root, func(part *Value) {
		if ciphertext := part.Get(vaultKey); ciphertext.Is(String) {
			*part = *ciphertext
			d.sealed = append(d.sealed, sealedValue{part, ciphertext.Text})
		} else if inner := part.Get(unsafeKey); inner != nil {
			*part = *inner
			markUnsafe(part)
		}
	})
}
