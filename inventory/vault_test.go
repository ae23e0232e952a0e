package inventory

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// sampleVaults returns what ansible-vault wrote, by name.
func sampleVaults(t testing.TB) map[string]string {
	vaults := map[string]string{}
	for _, file := range txtar.Parse(testdata(t, "vault.txtar")).Files {
		vaults[file.Name] = string(file.Data)
	}
	return vaults
}

func vaultValue(name, ciphertext string) string {
	return name + ": !vault |\n  " + strings.ReplaceAll(ciphertext, "\n", "\n  ") + "\n"
}

func withPassword(content tree, password string) (tree, Options) {
	content["password"] = password
	return content, Options{VaultPasswordFile: "password"}
}

func TestVaults(t *testing.T) {
	vaults := sampleVaults(t)
	for _, password := range []string{"sesame", "sesame\n", "\ufeffsesame\r\n"} {
		content, options := withPassword(tree{
			"hosts":          vaults["inventory"],
			"group_vars/all": strings.ReplaceAll(vaults["variables"], "\n", "\r\n"),
			"host_vars/w1": vaultValue("text", vaults["text"]) + vaultValue("block", vaults["block"]) +
				vaultValue("empty", vaults["empty"]) + vaultValue("lab", vaults["lab"]),
		}, password)
		inv := readFiles(t, content, options)
		wantProblems(t, inv)
		host := inv.Host("w1")
		for name, want := range map[string]string{
			"word": "hidden", "text": "inline {{ text }}", "block": "sixteen letters!", "empty": "", "lab": "with an id",
		} {
			if got := host.Var(name); got.Kind != String || got.Text != want || !got.Secret {
				t.Errorf("%s: got %+v", name, got)
			}
		}
		if item := host.Definition("nested").Value.Get("list").Items[0]; item.Text != "é" || !item.Secret {
			t.Errorf("got %+v", item)
		}
		if inv.Lines("hosts") != nil || inv.Lines("group_vars/all") != nil {
			t.Error("the lines of a vaulted file can be shown")
		}
		if bytes.Contains(listOf(t, inv), []byte("sixteen")) {
			t.Error("the list decrypts an inline value")
		}
	}
}

func TestVaultsWithoutAPassword(t *testing.T) {
	vaults := sampleVaults(t)
	inv := readFiles(t, tree{
		"hosts": "[web]\nw1\n[db]\nd1", "group_vars/web": vaults["variables"], "group_vars/db": vaultValue("a", vaults["text"]),
	}, Options{})
	wantProblems(t, inv, "group_vars/web:1:1 unread --vault-password-file")
	if !inv.Host("w1").UnreadVault() || inv.Host("d1").UnreadVault() {
		t.Error("only w1 has a vault that was not read")
	}
	if value := inv.Host("d1").Definition("a").Value; value.Kind != Unknown || value.Why.Cause != NeedsVault {
		t.Errorf("got %+v", value)
	}
	if _, err := tryFiles(t, tree{"hosts": vaults["inventory"]}, Options{}); !errors.Is(err, ErrNoHosts) {
		t.Errorf("got %v", err)
	}
}

func TestAVaultOfAnotherIDStaysUnread(t *testing.T) {
	vaults := sampleVaults(t)
	content, options := withPassword(tree{"hosts": "h", "group_vars/all": vaults["variables"], "host_vars/h": vaults["prod"]}, "sesame")
	wantProblems(t, readFiles(t, content, options), "host_vars/h:1:1 unread")
}

func TestRefusedPasswords(t *testing.T) {
	vaults := sampleVaults(t)
	lines := strings.Split(vaults["text"], "\n")
	lines[3] = strings.Repeat("30", len(lines[3])/2)
	for _, c := range []struct{ password, hosts, vars, want string }{
		{"wrong", vaults["inventory"], "", "hosts:1:1: the vault password is wrong"},
		{"wrong", "h", vaults["variables"], "group_vars/all:1:1: the vault password is wrong"},
		{"wrong", "h", vaultValue("a", vaults["lab"]), "group_vars/all:1:11: the vault password is wrong"},
		{"sesame", vaults["inventory"], vaultValue("a", strings.Join(lines, "\n")), "was changed"},
		{"\n", "h", "", "is empty"},
	} {
		content, options := withPassword(tree{"hosts": c.hosts, "group_vars/all": c.vars}, c.password)
		if _, err := tryFiles(t, content, options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAWrongPasswordWithTheDefaultLabelIsRefused(t *testing.T) {
	content := tree{"hosts": "h", "group_vars/all": vaultValue("a", sampleVaults(t)["lab"]), "password": "wrong"}
	_, err := tryFiles(t, content, Options{VaultIDs: []string{"default@password"}})
	if err == nil || !strings.Contains(err.Error(), "password is wrong") {
		t.Errorf("got %v", err)
	}
}

func TestDamagedVaults(t *testing.T) {
	vault := sampleVaults(t)["text"]
	content, options := withPassword(tree{
		"hosts": "h", "group_vars/all": vault[:101], "host_vars/h": "a: !vault " + strings.ReplaceAll(vault, "\n", " "),
	}, "sesame")
	wantProblems(t, readFiles(t, content, options), "group_vars/all:1:1 syntax damaged", "host_vars/h:1:11 syntax !vault |")
}

func TestSeveralPasswords(t *testing.T) {
	vaults := sampleVaults(t)
	content := tree{"hosts": "h", "group_vars/all": vaults["variables"], "host_vars/h": vaultValue("a", vaults["lab"])}
	content["wrong"], content["home/right"] = "other", "sesame"
	for name, c := range map[string]struct {
		settings string
		ids      []string
	}{
		"each is tried":       {"", []string{"wrong", "elsewhere@home/right"}},
		"the identity list":   {"vault_identity_list = lab@wrong, ask@prompt, absent, home/right", nil},
		"the configured file": {"vault_password_file = home/right", []string{"wrong"}},
		"in the home folder":  {"", []string{"lab@~/right"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("HOME", "home")
			content["ansible.cfg"] = "[defaults]\n" + c.settings
			inv := readFiles(t, content, Options{VaultIDs: c.ids})
			if wantProblems(t, inv); inv.Host("h").Var("a").Text != "with an id" {
				t.Errorf("got %+v", inv.Host("h").Var("a"))
			}
		})
	}
}

func TestAConfiguredPasswordThatIsNoUseLeavesVaultsLocked(t *testing.T) {
	locked := sampleVaults(t)["variables"]
	for settings, want := range map[string]string{
		"vault_password_file = absent":                           "stat absent",
		"vault_password_file = wrong":                            "no password that is given opens it",
		"vault_identity_list = lab@right\nvault_id_match = true": "give --vault-password-file",
	} {
		content := tree{"ansible.cfg": "[defaults]\n" + settings, "hosts": "h", "host_vars/h": locked, "wrong": "other", "right": "sesame"}
		wantProblems(t, readFiles(t, content, Options{}), "host_vars/h:1:1 unread "+want)
	}
}

func TestInlineVaultsAreDecryptedOnDemand(t *testing.T) {
	vaults := sampleVaults(t)
	content, options := withPassword(tree{
		"hosts": "h", "host_vars/h": vaultValue("a", vaults["text"]) + vaultValue("b", vaults["block"]) + vaultValue("c", vaults["empty"]),
	}, "sesame")
	inv := readFiles(t, content, options)
	decrypted := func() (count int) {
		for range inv.reader.keys.decrypted.Range {
			count++
		}
		return count
	}
	if before := decrypted(); before != 1 || inv.Host("h").Var("b").Text != "sixteen letters!" || decrypted() != 2 {
		t.Errorf("%d were decrypted by reading, and %d after one was used", before, decrypted())
	}
}

func TestASecretsNameIsNoVault(t *testing.T) {
	sealed := vaultValue("sealed", sampleVaults(t)["text"])
	for _, template := range []string{
		"{{ @ }}", "{{ @ | upper }}", "a:{{ @ }}", "{{ [@] | first }}", "{% set a = @ | trim %}{{ a }}", "{{ @ | length }}",
	} {
		for name, want := range map[string]bool{"sealed": true, "db_password": false} {
			vars := sealed + "\ndb_password: plain\nx: \"" + strings.ReplaceAll(template, "@", name) + `"`
			t.Run(name+template, func(t *testing.T) {
				content, options := withPassword(tree{"hosts": "h", "host_vars/h": vars}, "sesame")
				if x := readFiles(t, content, options).Host("h").Var("x"); !x.Secret || x.FromVault() != want {
					t.Errorf("got %+v", x)
				}
			})
		}
	}
}

func TestAFileOfGitCryptIsLocked(t *testing.T) {
	const encrypted = "\x00GITCRYPT\x00\x8a\x01"
	inv := readFiles(t, tree{"hosts": "[web]\nw1\n[db]\nd1\n", "group_vars/web.yml": encrypted}, Options{})
	problems := inv.Problems()
	if len(problems) != 1 || problems[0].Kind != Unread || !strings.Contains(problems[0].Help, "git-crypt unlock") {
		t.Errorf("got %v", problems)
	}
	if !inv.Host("w1").UnreadVault() || inv.Host("d1").UnreadVault() {
		t.Error("only the hosts of web have an unread file")
	}
}
