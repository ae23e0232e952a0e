package ansible

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"stocktake/internal/base/mask"
	"stocktake/internal/base/spelling"
	"stocktake/internal/jinja"
	"stocktake/inventory"
	"stocktake/playbooks"
	"stocktake/validate/check"
)

var plainSecret = &check.Rule{
	Name:    "plain-secret",
	Summary: "A vault is left decrypted, or a variable or a file in `group_vars` or `host_vars` holds a private key in the clear.",
	Why: "Ansible reads a decrypted `vault.yml` just as well, so nothing shows that `ansible-vault decrypt` was not undone " +
		"until the file is committed. Other passwords in the clear are not reported.",
	Fix: "Encrypt the file with `ansible-vault encrypt`, or the value with `encrypt_string`. If it was committed, change the secret.",
	Run: check.Infallible(func(pass *check.Pass) {
		reported, isVault := map[string]bool{}, map[string]bool{}
		visit := func(definition *inventory.Definition, name string, value *inventory.Value) {
			file := definition.Pos.File
			if _, known := isVault[file]; !known {
				isVault[file] = isNamedVault(pass.Subject, definition)
			}
			if value.Secret || value.Text == "" || definition.Level == inventory.ExtraVars || reported[file] {
				return
			}
			at := check.Place{Pos: definition.Pos, Variable: definition.Name}
			if isVault[file] && isSecretInVault(pass.Subject, definition, name, value) {
				reported[file] = true
				pass.Warn(at, filepath.Base(file)+" is not encrypted, and holds secrets",
					"run `ansible-vault encrypt "+file+"`; if it was committed like this, change the secrets").Confidential = true
			} else if holdsPrivateKey(value.Text) {
				pass.Warn(at, definition.Name+" holds a private key that is not encrypted",
					"encrypt it with `ansible-vault encrypt_string`; if it was committed like this, replace the key").Confidential = true
			}
		}
		eachScalar(pass.Inventory.Definitions(), visit)
		eachScalar(playDefinitions.Of(pass.Subject), visit)
		findKeyFiles(pass)
	}),
}

// findKeyFiles looks into group_vars and host_vars, which are committed with the inventory.
func findKeyFiles(pass *check.Pass) {
	for _, entry := range pass.Inventory.VarsFiles() {
		for _, file := range filesAt(pass.Files, entry.Path, 0) {
			if ending := filepath.Ext(file); ending != ".key" && ending != ".pem" {
				continue
			}
			if holdsPrivateKey(strings.Join(pass.Lines(file), "\n")) && !isLoginKey(pass.Subject, file) {
				pass.Warn(check.Place{Pos: startOf(file)}, filepath.Base(file)+" holds a private key that is not encrypted",
					"run `ansible-vault encrypt "+file+"`; if it was committed like this, replace the key").Confidential = true
			}
		}
	}
}

// isLoginKey reports whether a file may be the key that ssh is given, which cannot be in a vault.
func isLoginKey(s *check.Subject, file string) bool {
	return slices.ContainsFunc(slices.Concat(s.Definitions("ansible_ssh_private_key_file"), s.Definitions("ansible_private_key_file")),
		func(d *inventory.Definition) bool {
			name := filepath.Base(d.Value.Text)
			return name == filepath.Base(file) || strings.Contains(name, "}}")
		})
}

var privateKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`-----BEGIN (?:[A-Z]+ )?PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)*([A-Za-z0-9+/=-]{8,})(\.\.|[:_]|…)?`)
})

// holdsPrivateKey needs the start of the key itself, and so passes over a sample with dots and a key under a passphrase.
func holdsPrivateKey(text string) bool {
	if !strings.Contains(text, "PRIVATE KEY") || strings.Contains(text, "BEGIN ENCRYPTED") {
		return false
	}
	match := privateKey().FindStringSubmatch(text)
	return match != nil && match[2] == "" && match[1][0] != '-' && !HasPlaceholder("", match[1]) && !strings.EqualFold(match[1], "redacted")
}

// isNamedVault reports whether a definition's file is called a vault, and not after a group or host of that name.
// A file that is called secrets may be kept out of the repository instead, unless its names say otherwise.
func isNamedVault(s *check.Subject, definition *inventory.Definition) bool {
	name := filepath.Base(definition.Pos.File)
	owner := definition.Group + definition.Host
	if file := s.Plays.File(definition.Pos.File); file != nil && definition.Level == inventory.OutsideInventory && file.Vars == nil {
		return false
	}
	isNamed := spelling.HasWord(name, "vault", "vaulted") ||
		spelling.HasWord(name, "secret", "secrets") && strings.HasPrefix(definition.Name, "vault_")
	return isNamed && !inventory.NamesSample(name) && !isInInventoryFile(definition) &&
		name != owner && strings.TrimSuffix(name, filepath.Ext(name)) != owner
}

// isSecretInVault tells a secret from the settings of HashiCorp's Vault, which are also named vault_something.
func isSecretInVault(s *check.Subject, definition *inventory.Definition, name string, value *inventory.Value) bool {
	if jinja.IsTemplate(value.Text) || mask.IsPath(value.Text) || HasPlaceholder(name, value.Text) {
		return false
	}
	plain, hasPrefix := strings.CutPrefix(name, "vault_")
	if mask.IsSecretName(plain) && (value.Kind == inventory.String || hasPrefix) {
		return true
	}
	// By custom a vault's names have the prefix, and other variables pass them on.
	return hasPrefix && name == definition.Name && !playsMention(s, name+":") && (s.Referenced(name) || s.Plays.Uses(name) != nil) &&
		!slices.ContainsFunc(s.Plays.Roles, func(role *playbooks.Role) bool { return spelling.HasWord(role.Name, "vault") }) &&
		!spelling.HasWord(plain, "addr", "address", "url", "version", "port", "namespace", "mount", "enabled")
}
