package check

import (
	"slices"
	"strings"
)

// dropInSOPSFiles drops the findings in files that SOPS has encrypted. Their values are ciphertext, and their key sops is no variable.
func (r *run) dropInSOPSFiles() {
	if len(r.findings) == 0 {
		return
	}
	encrypted := map[string]bool{}
	for _, inv := range r.subject.Plays.Inventories() {
		for _, definition := range inv.Definitions() {
			if definition.Name == "sops" && strings.HasPrefix(definition.Value.Get("mac").KnownText(), "ENC[") {
				encrypted[definition.Pos.File] = true
			}
		}
	}
	r.findings = slices.DeleteFunc(r.findings, func(f *Finding) bool { return encrypted[f.Pos.File] && f.Variable != "" })
}
