package inventory

import "strings"

// markSOPS makes the ciphertext unknown in a file that SOPS has encrypted. Its names are in the clear, and stay.
func (d *document) markSOPS() {
	if d.src.sops = isSOPSCiphertext(d.root.Get("sops").Get("mac")); !d.src.sops {
		return
	}
	eachPart(d.root, func(part *Value) {
		if !isSOPSCiphertext(part) {
			return
		}
		locked := &Value{Kind: Unknown, Pos: part.Pos, end: part.end, Why: &Reason{Cause: NeedsVault, Message: "it is encrypted by SOPS"}}
		why := *locked.Why
		why.vault = &inlineVault{ciphertext: part.Text, decrypt: func() *Value { return locked }, sops: true}
		*part = *locked
		part.Why = &why
	})
}

func isSOPSCiphertext(v *Value) bool { return strings.HasPrefix(v.KnownText(), "ENC[AES256_GCM,") }

// isSOPS reports whether the value is the ciphertext of SOPS as it is written, which Ansible lists as any other text.
func (v *Value) isSOPS() bool { return v.Encrypted() && v.Why.vault.sops }

// EncryptedBySOPS reports whether one of the inventory's files is. An edit by any other program makes such a file unreadable.
func (inv *Inventory) EncryptedBySOPS(file string) bool {
	src := inv.sources[file]
	return src != nil && src.sops
}
