package discover

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stocktake/internal/base/files"
	"stocktake/internal/testing/testenv"
)

const (
	web      = "[web]\nw1\n"
	db       = "[db]\nd1 ansible_port=22\n"
	webYAML  = "---\nall:\n  children:\n    web:\n      hosts:\n        w1:\n"
	parents  = "[shop:children]\nweb\ndb\n"
	playbook = "---\n- name: All\n  hosts: web\n"
	vault    = "$ANSIBLE_VAULT;1.1;AES256\n00\n"
	script   = "#!/bin/python\n"
	vars     = "a: 1\n"
)

type tree = map[string]string

// describe puts a plus between the sources of one inventory, and a blank between inventories.
func describe(found []Inventory) string {
	var parts []string
	for _, inventory := range found {
		parts = append(parts, filepath.ToSlash(strings.Join(inventory.Sources, "+")))
	}
	return strings.Join(parts, " ")
}

func TestUsual(t *testing.T) {
	for name, c := range map[string]struct {
		files tree
		want  string
	}{
		"one file among others": {tree{
			"hosts": web, "hosts.bak": web, "hosts.j2": web, "README.md": web, "VERSION": "1.2\n", "site.yml": playbook,
			"ansible.cfg": "[defaults]\nforks=2\n", "tox.ini": "[tox]\nenvlist =\n  py3\n", "inventory.yml": playbook,
			"values.yaml": "image: x\ningress:\n  hosts:\n    - a\n", "map.yml": "kind: ConfigMap\ndata:\n  hosts: |\n    [a:children]\n",
			"update-hosts.sh": "#!/bin/sh\n", "pyproject.toml": "[tool.black]\n",
		}, "hosts"},
		"one line of another kind":   {tree{"VERSION": "3.0.0\n", "CNAME": "docs.example.org\n", "group_vars/all": vars}, ""},
		"the system's hosts file":    {tree{"hosts": "127.0.0.1\tlocalhost\n10.0.0.1 web1\n", "inventory.ini": web}, "inventory.ini"},
		"a broken file, by its name": {tree{"hosts.yml": "all\n  hosts: [\n"}, "hosts.yml"},
		"broken files, by their place": {tree{
			"eu": web + "oops oops\n", "tox.ini": "[tox]\nenvlist =\n  py3\n", "group_vars/all": vars, "test.sh": "#!/bin/sh\n",
			"inventories/a.yml": "all\n  hosts:\n    w1:\n", "inventories/b.yml": "all:\n  host:\n    w1:\n",
		}, "eu inventories/a.yml+inventories/b.yml"},
		"one environment, two folders down": {tree{
			"inventory/cloud/aws/hosts": web, "inventory/cloud/aws/group_vars/all": vars, "inventory/cloud/notes/README": "To be done\n",
		}, "inventory/cloud/aws/hosts"},
		"an encrypted file":          {tree{"hosts.yml": vault, "vault.yml": vault}, "hosts.yml"},
		"files named for stages":     {tree{"production": web, "staging": "\ufeff[web]\r\nw2\r\n"}, "production staging"},
		"other formats":              {tree{"a.json": `{"web":{"hosts":["w1"]},"_meta":{}}`, "b.yml": webYAML}, "a.json b.yml"},
		"TOML":                       {tree{"hosts-eu.toml": "[web.hosts]\nw1 = {}\n"}, "hosts-eu.toml"},
		"a sample beside the real":   {tree{"hosts.ini": web, "hosts.example": web, "inventory/sample/hosts": web}, "hosts.ini"},
		"a sample to be copied":      {tree{"inventory/a/hosts.yml.example": webYAML, "inventory/b/hosts": db}, "inventory/b/hosts"},
		"a makefile beside vars":     {tree{"Makefile": "A:=1\nb:\n\t[ -e c ]\n\tmake\n", "group_vars/all": vars, "hosts": web}, "hosts"},
		"only a sample":              {tree{"inventory-sample.yml": webYAML}, "inventory-sample.yml"},
		"parts":                      {tree{"hosts/db.ini": db, "hosts/web.yml": webYAML, "hosts/x.yml": vars}, "hosts/db.ini+hosts/web.yml"},
		"numbered parts":             {tree{"inventory/10-a": web, "inventory/20-b": web}, "inventory/10-a+inventory/20-b"},
		"parts that need each other": {tree{"a.ini": web + parents, "b.ini": db}, "a.ini+b.ini"},
		"parts in folders":           {tree{"inventory/apps/a.ini": web, "inventory/by_team/b.ini": parents}, "inventory"},
		"the same groups twice":      {tree{"inventory/eu": web, "inventory/us": webYAML}, "inventory/eu inventory/us"},
		"stages with shared groups": {
			tree{"hosts/groups": parents, "hosts/prod": web, "hosts/staging": db}, "hosts/groups+hosts/prod hosts/groups+hosts/staging",
		},
		"a folder for each": {tree{
			"inventories/a/hosts": web, "inventories/a/group_vars/all.yml": vars, "inventories/a/id_rsa": "-----BEGIN KEY\n",
			"inventories/b/web": web, "inventories/b/db": db, "inventories/shared.yml": vars,
		}, "inventories/a/hosts inventories/b/db+inventories/b/web"},
		"regions and stages": {
			tree{"inventory/eu/prod/hosts": web, "inventory/eu/test/hosts": web}, "inventory/eu/prod/hosts inventory/eu/test/hosts",
		},
		"plugins": {
			tree{"inventory/aws_ec2.yml": "plugin: amazon.aws.aws_ec2\n", "inventory/groups.yml": "plugin: constructed\n"},
			"inventory/aws_ec2.yml+inventory/groups.yml",
		},
		"environments on a base": {tree{
			"inventory/groups": "[web]\n[db]\n", "environments/a/inventory/hosts": parents, "environments/a/setup.sh": "#!/bin/sh\n",
			"environments/b/inventory/hosts": web,
		}, "inventory/groups+environments/a/inventory/hosts environments/b/inventory/hosts inventory/groups"},
		"environments on a common one": {
			tree{
				"environments/common/inventory/groups": "[web]\n[db]\n", "environments/common/inventory/group_vars/all.yml": vars,
				"environments/site/inventory/hosts": parents,
			},
			"environments/common/inventory/groups environments/common/inventory/groups+environments/site/inventory/hosts",
		},
		"a program that writes one": {tree{"hosts": web, "Skeleton.groovy": strings.Repeat("def a() {\n", 30) + parents}, "hosts"},
		"nothing": {tree{
			"environments/prod.yml": vars, "environments/prod/tofu/x": "a.example.com\n", "inventory_plugins/x.py": script, "site.yml": playbook,
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(testenv.Files(t, c.files))
			if got := describe(Usual(files.Disk, ".")); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestOnlyAnExecutableScriptIsASource(t *testing.T) {
	t.Chdir(testenv.Files(t, tree{
		"inventory/ec2.py": script, "inventory/old.py": script, "inventory/ec2.ini": "[ec2]\na = b\n",
		"inventory.py": "import os\npaths = (\n[a]\n)\npass\n",
	}))
	if err := os.Chmod("inventory/ec2.py", 0o755); err != nil {
		t.Fatal(err)
	}
	if got := describe(Usual(files.Disk, ".")); got != "inventory/ec2.py" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyTellingNamesAreReadInAHugeFolder(t *testing.T) {
	content := tree{"old-hosts": web, "run-0": web}
	for i := range mostFilesRead {
		content[fmt.Sprint("run-", i+1)] = ""
	}
	t.Chdir(testenv.Files(t, content))
	if got := describe(Usual(files.Disk, ".")); got != "old-hosts" {
		t.Errorf("got %q", got)
	}
}

func TestBelow(t *testing.T) {
	t.Chdir(testenv.Files(t, tree{
		"clusters/eu/prod/hosts": web, "ansible/site.yml": playbook, "ansible/inventory/multinode": web, "marked/ansible.cfg": "",
		"marked/inner/hosts": web, "tests/hosts": web, "roles/x/tests/inventory": web, ".cache/hosts": web,
		"etc/hosts": "127.0.0.1 localhost\n",
	}))
	if err := os.Symlink("..", "clusters/loop"); err != nil {
		t.Fatal(err)
	}
	projects, loose := Below(files.Disk, ".", func(dir string) bool { return files.IsFile(files.Disk, filepath.Join(dir, "ansible.cfg")) })
	if got := strings.Join(projects, " ") + "; " + describe(loose); got != "ansible marked; clusters/eu/prod/hosts" {
		t.Errorf("got %q", got)
	}
}
