package playbooks

import (
	"io/fs"
	"path/filepath"
	"testing"

	"stocktake/internal/base/files"
	"stocktake/internal/testing/testenv"
	"stocktake/inventory"
)

// folderOnly keeps a made-up path from leading to the rest of the disk.
type folderOnly struct {
	files.FS
	dir string
}

func (f folderOnly) ReadDir(path string) ([]fs.DirEntry, error) {
	if !files.Within(f.dir, path) {
		return nil, fs.ErrNotExist
	}
	return f.FS.ReadDir(path)
}

func (f folderOnly) ReadFile(path string) ([]byte, error) {
	if !files.Within(f.dir, path) {
		return nil, fs.ErrNotExist
	}
	return f.FS.ReadFile(path)
}

func FuzzProject(f *testing.F) {
	for _, seed := range [][3]string{
		{"- {hosts: 'web:!a', roles: [r, {role: r, port: 2, when: x}], vars_files: [[a.yml, '{{ os }}.yml']]}",
			"- block: [{include_tasks: main.yml}, {set_fact: a=1 b='{{ c }}'}]\n  rescue: [{template: src=t.j2 dest=/t}]",
			"{{ lookup('vars', 'p_' ~ name) }}{% include 't.j2' %}"},
		{"- import_playbook: site.yml\n- hosts: [web, '{{ g }}']\n  vars: {a: 1}\n  vars_prompt: [{name: p}]\n" +
			"  tasks: [{include_role: {name: r, tasks_from: main}}, {group_by: 'key=os_{{ os }}'}, {add_host: name=n groups=web}]",
			"- {action: include_vars dir=., register: out, with_items: '{{ l }}', loop_control: {loop_var: i}, when: [a, b is defined]}",
			"dependencies: [r, {role: absent}]"},
		{"- hosts: all\n  handlers: [{name: h, listen: x}]\n  pre_tasks: [{import_role: {name: r}, vars: {port: x}}]", "[[], ~, 1]",
			"argument_specs: {main: {options: {port: {type: int, required: true, choices: [1]}, d: {options: {k: {}}}}}}"},
	} {
		f.Add(seed[0], seed[1], seed[2])
	}
	dir := testenv.Files(f, map[string]string{"hosts": "[web]\na port=1\nb"})
	disk := folderOnly{files.Disk, dir}
	inv, err := inventory.Load(inventory.Options{Paths: []string{filepath.Join(dir, "hosts")}, FS: disk})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, playbook, tasks, other string) {
		contents := map[string][]byte{}
		for path, text := range map[string]string{
			"site.yml": playbook, "roles/r/tasks/main.yml": tasks, "roles/r/meta/main.yml": other, "roles/r/defaults/main.yml": other,
			"roles/r/templates/t.j2": other, "filter_plugins/p.py": other,
		} {
			contents[filepath.Join(dir, path)] = []byte(text)
		}
		project := load(t, Options{Dir: dir, FS: files.Overlay(disk, contents)})
		binding, err := project.Bind(inv, nil)
		if err != nil {
			t.Fatal(err)
		}
		binding.Names().Reads("port")
		for _, play := range project.Plays {
			if !play.Pos().IsValid() || binding.Target(play) == nil {
				t.Errorf("the play at %v lacks its place or its hosts", play.Pos())
			}
			for _, scope := range play.Scopes {
				for _, task := range scope.Tasks {
					binding.Runs(Step{scope, task}, binding.Inventory.Host("a"))
				}
			}
		}
		binding.Chains("port", binding.Inventory.Host("a"))
	})
}
