package inventory

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"stocktake/internal/base/files"
	"stocktake/inventory/internal/vault"
)

// A document is one file on its way into the inventory. Opening and parsing it
// touch nothing else, so that many can be read at once.
type document struct {
	// src is nil if there is no text to read.
	src  *source
	keys *keyring
	// vault is set for an encrypted file.
	vault *vaultAttempt
	// locked is the start of an encrypted file that cannot be opened, and otherwise not valid.
	locked Position
	// program marks a file that Ansible would run.
	program bool
	// root is the parsed content. It is nil after a syntax error.
	root         *Value
	problems     []Problem
	repeats      []repeat
	inlineVaults []*Value
	// anchored holds the values that have a YAML anchor.
	anchored map[*Value]bool
	// replaced holds the entry that each repeated key replaces.
	replaced map[Position]Entry
}

func (r *Reader) readDocument(path string) (*document, error) {
	data, err := files.ReadFileOrPipe(r.fs, path)
	if errors.Is(err, files.ErrNotRegular) || errors.Is(err, files.ErrTooLarge) {
		const help = "an inventory is made of text files; move this one out of it"
		return &document{problems: []Problem{syntaxError(startOf(path), "this is "+errors.Unwrap(err).Error(), help)}}, nil
	}
	if err != nil {
		return nil, err
	}
	return r.newDocument(path, data)
}

const gitCryptMark = "\x00GITCRYPT\x00"

// newDocument decodes and decrypts a file's content.
func (r *Reader) newDocument(path string, data []byte) (*document, error) {
	doc := &document{keys: r.keys, program: isProgram(r.fs, path, data)}
	refuse := func(problem Problem) (*document, error) {
		doc.problems = []Problem{problem}
		return doc, nil
	}
	start, text, mark := startOf(path), files.Text(data), markOf(data)
	lock := func(message, help string) (*document, error) {
		doc.locked, doc.problems = start, append(doc.problems, Problem{Kind: Unread, Pos: start, Message: message, Help: help})
		return doc, nil
	}
	if strings.HasPrefix(text, gitCryptMark) {
		return lock("this file is encrypted by git-crypt", "run `git-crypt unlock`")
	}
	secret := vault.IsEncrypted(text)
	if mark == markUTF16LE || mark == markUTF16BE || secret && mark == markUTF8 {
		doc.problems = append(doc.problems, unportableEncoding(start, mark))
	}
	if secret {
		id, _ := vault.ID(text)
		plain, err := r.keys.decrypt(text)
		if errors.Is(err, vault.ErrDamaged) {
			return refuse(damagedVault(start, err))
		}
		doc.vault = &vaultAttempt{pos: start, id: id, opened: err == nil}
		if errors.Is(err, errNoPassword) || errors.Is(err, vault.ErrWrongPassword) {
			return lock("this file is encrypted, and its vault password is not given", r.keys.advice(err))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		text = files.Text(plain)
	}
	if strings.Contains(text, "\x00") {
		return refuse(syntaxError(start, "this is not a text file: it holds NUL bytes",
			"if it is UTF-16 without a byte-order mark, save it as UTF-8"))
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
	if d.root == nil {
		return
	}
	d.markSOPS()
	if d.checkInlineVaults(); d.src.secret {
		markSecret(d.root)
	}
	for _, r := range d.repeats {
		if d.replaced == nil {
			d.replaced = make(map[Position]Entry)
		}
		d.replaced[r.later.Pos] = r.earlier
	}
}

// requireVariables refuses a document that holds something other than variables.
func (d *document) requireVariables() {
	if d.root != nil && d.root.Kind != Dict && d.root.MayBeTruthy() {
		const help = "write name: value on each line; name=value is for INI inventories"
		d.root, d.problems = nil, append(d.problems, syntaxError(d.root.Pos, "variables must be a YAML mapping here", help))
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
	p := literalParser{text: d.src.text, grammar: validJSON, locate: d.src.pos}
	if d.root = p.parse(); d.root == nil {
		problem, _ := p.limitProblem()
		d.problems = append(d.problems, problem)
		return
	}
	d.repeats = p.repeats
	eachPart(d.root, func(part *Value) {
		if ciphertext := part.Get(vaultKey); ciphertext.Is(String) {
			*part = *ciphertext
			d.markEncrypted(part, ciphertext.Text)
		} else if inner := part.Get(unsafeKey); inner != nil {
			*part = *inner
			markUnsafe(part)
		}
	})
}
