package inventory

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
)

var (
	errNoPassword    = errors.New("it needs the vault password")
	errWrongPassword = errors.New("the vault password is wrong, or the encrypted text was changed")
	errDamagedVault  = errors.New("the vault's text is damaged")
)

// A vault decrypts what ansible-vault wrote. It is safe for concurrent use.
type vault struct {
	// password is empty if none was given.
	password string
	// keys holds a func that derives the keys once, by salt. Deriving them is
	// slow by design.
	keys sync.Map
	// opened holds the vault ids that the password has worked for, and refused
	// the id at each Position where it has not.
	opened, refused sync.Map
}

// openVault reads the password file, if there is one.
func openVault(passwordFile string) (*vault, error) {
	if passwordFile == "" {
		return &vault{}, nil
	}
	data, err := readFileOrPipe(passwordFile)
	if err != nil {
		return nil, fmt.Errorf("vault password: %w", err)
	}
	if isProgram(passwordFile, data) {
		return nil, fmt.Errorf("vault password: %s is a program, and programs are not run; give a file or a pipe that holds the password", passwordFile)
	}
	text, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("vault password: %s: %w", passwordFile, err)
	}
	password := strings.Trim(text, " \t\r\n\v\f")
	if password == "" {
		return nil, fmt.Errorf("vault password: %s is empty", passwordFile)
	}
	return &vault{password: password}, nil
}

func isVault(text string) bool { return strings.HasPrefix(text, "$ANSIBLE_VAULT;") }

// decrypt opens a vault of format 1.1 or 1.2: a header line, and then in hex a
// salt, a checksum and the ciphertext, each in hex on a line of its own.
// A wrong password counts as none here, and is judged by checkPassword.
func (v *vault) decrypt(data string, pos Position) ([]byte, error) {
	header, body, _ := strings.Cut(strings.TrimSpace(data), "\n")
	fields := strings.Split(strings.TrimSpace(header), ";")
	if len(fields) < 3 || fields[0] != "$ANSIBLE_VAULT" || strings.TrimSpace(fields[2]) != "AES256" {
		return nil, fmt.Errorf("%w: its first line should be $ANSIBLE_VAULT;1.1;AES256", errDamagedVault)
	}
	if v.password == "" {
		return nil, errNoPassword
	}
	inner, err := hex.DecodeString(strings.Join(strings.Fields(body), ""))
	parts := bytes.Split(inner, []byte("\n"))
	if err != nil || len(parts) != 3 {
		return nil, errDamagedVault
	}
	for i, part := range parts {
		if parts[i], err = hex.DecodeString(string(part)); err != nil {
			return nil, errDamagedVault
		}
	}
	salt, checksum, text := parts[0], parts[1], parts[2]

	keys, err := v.deriveKeys(salt)
	if err != nil {
		return nil, err
	}
	mac := hmac.New(sha256.New, keys[32:64])
	mac.Write(text)
	id := strings.Join(fields[3:], ";")
	if !hmac.Equal(mac.Sum(nil), checksum) {
		v.refused.Store(pos, id)
		return nil, errNoPassword
	}
	v.opened.Store(id, true)
	block, err := aes.NewCipher(keys[:32])
	if err != nil {
		return nil, err
	}
	cipher.NewCTR(block, keys[64:]).XORKeyStream(text, text)
	if len(text) == 0 || int(text[len(text)-1]) > len(text) {
		return nil, errDamagedVault
	}
	return text[:len(text)-int(text[len(text)-1])], nil
}

// checkPassword fails if the password was refused, except by vaults with an id
// of their own while it opened others. Those have another password.
func (v *vault) checkPassword() error {
	openedAny := false
	for range v.opened.Range {
		openedAny = true
	}
	var wrong []Position
	for pos, id := range v.refused.Range {
		if _, sameID := v.opened.Load(id); sameID || !openedAny {
			wrong = append(wrong, pos.(Position))
		}
	}
	if len(wrong) > 0 {
		return fmt.Errorf("%s: %w", slices.MinFunc(wrong, Position.Compare), errWrongPassword)
	}
	return nil
}

// deriveKeys returns the cipher's key, the checksum's key and the counter, in a row.
func (v *vault) deriveKeys(salt []byte) ([]byte, error) {
	derive, _ := v.keys.LoadOrStore(string(salt), sync.OnceValues(func() ([]byte, error) {
		return pbkdf2.Key(sha256.New, v.password, salt, 10_000, 32+32+aes.BlockSize)
	}))
	return derive.(func() ([]byte, error))()
}

// A sealedValue is an inline vault value that waits to be decrypted.
type sealedValue struct {
	value      *Value
	ciphertext string
}

// unseal decrypts the inline values in place. Each has its own salt, so they
// are worth spreading over the processors.
func (l *loader) unseal() error {
	failures := make([]error, len(l.sealed))
	inParallel(len(l.sealed), func(i int) {
		value := l.sealed[i].value
		text, err := l.vault.decrypt(l.sealed[i].ciphertext, value.Pos)
		if failures[i] = err; err != nil {
			*value = Value{Kind: Unknown, Pos: value.Pos, Why: &Reason{Cause: NeedsVault, Message: errNoPassword.Error()}}
		} else {
			*value = Value{Kind: String, Pos: value.Pos, Text: string(text), Secret: true, Unsafe: true}
		}
	})
	for i, sealed := range l.sealed {
		l.ciphertexts[sealed.value] = sealed.ciphertext
		switch err := failures[i]; {
		case errors.Is(err, errDamagedVault):
			l.report(damagedVault(sealed.value.Pos, err))
		case err != nil && !errors.Is(err, errNoPassword):
			return fmt.Errorf("%s: %w", sealed.value.Pos, err)
		}
	}
	return l.vault.checkPassword()
}

func damagedVault(pos Position, err error) Problem {
	return syntaxError(pos, err.Error(), "restore it exactly as ansible-vault wrote it; an inline value needs `!vault |` to keep its lines")
}
