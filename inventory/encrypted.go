package inventory

import (
	"errors"
	"sync"

	"stocktake/inventory/internal/vault"
)

// An inlineVault is the content of a value with the tag !vault, or of one that SOPS has encrypted.
// It is decrypted only on demand, since each takes milliseconds and most are never used.
type inlineVault struct {
	ciphertext string
	decrypt    func() *Value
	sops       bool
}

// Encrypted reports whether the value is an inline vault as it is written.
func (v *Value) Encrypted() bool { return v.Is(Unknown) && v.Why.vault != nil }

// Ciphertext returns an inline vault as it is written, or "" for any other value.
func (v *Value) Ciphertext() string {
	if !v.Encrypted() {
		return ""
	}
	return v.Why.vault.ciphertext
}

// Decrypted returns the text of an inline vault, or an Unknown if no password
// opens it. Any other value is returned as it is, whatever its parts hold.
func (v *Value) Decrypted() *Value {
	if !v.Encrypted() {
		return v
	}
	return v.Why.vault.decrypt()
}

// markEncrypted turns a value into an inline vault.
func (d *document) markEncrypted(value *Value, ciphertext string) {
	keys := d.keys
	decrypt := sync.OnceValue(func() *Value {
		plain, err := keys.decrypt(ciphertext)
		if err != nil {
			return &Value{Kind: Unknown, Pos: value.Pos, end: value.end, Why: &Reason{Cause: NeedsVault, Message: errNoPassword.Error()}}
		}
		return &Value{Kind: String, Pos: value.Pos, end: value.end, Text: string(plain), Secret: true, Unsafe: true}
	})
	why := &Reason{Cause: NeedsVault, Message: errNoPassword.Error(), vault: &inlineVault{ciphertext: ciphertext, decrypt: decrypt}}
	*value = Value{Kind: Unknown, Pos: value.Pos, end: value.end, Why: why}
	d.inlineVaults = append(d.inlineVaults, value)
}

// checkInlineVaults reports those that are damaged, as far as that shows without decrypting.
func (d *document) checkInlineVaults() {
	for _, value := range d.inlineVaults {
		ciphertext := value.Why.vault.ciphertext
		id, err := vault.ID(ciphertext)
		if err == nil && len(d.keys.usable(id)) > 0 {
			_, err = vault.Parse(ciphertext)
		}
		if err != nil {
			d.problems = append(d.problems, damagedVault(value.Pos, err))
		}
	}
}

// tryInlineVaults decrypts one value of each id, which is enough to tell a wrong password.
func (l *loader) tryInlineVaults(values []*Value) {
	for _, value := range values {
		ciphertext := value.Why.vault.ciphertext
		if id, err := vault.ID(ciphertext); err == nil && !l.triedVaultIDs[id] {
			l.triedVaultIDs[id] = true
			if _, err := l.reader.keys.decrypt(ciphertext); !errors.Is(err, vault.ErrDamaged) {
				l.vaultAttempts = append(l.vaultAttempts, vaultAttempt{value.Pos, id, err == nil})
			}
		}
	}
}

func damagedVault(pos Position, err error) Problem {
	return syntaxError(pos, err.Error(), "restore it exactly as ansible-vault wrote it; an inline value needs `!vault |` to keep its lines")
}
