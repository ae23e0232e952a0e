//go:build linux

package main

import (
	"slices"
	"strings"
)

var shapes = slices.Concat(inventoryShapes, templateShapes, findingShapes, playbookShapes, outputShapes, packShapes)

const (
	validateHosts = "validate -i hosts"
	allVars       = "group_vars/all.yml"
)

// web is an inventory of one group.
func web(hosts int) string { return "[web]\n" + lines(hosts, "w<n> ansible_host=<ip>") }

// play applies a task to every host, which makes a project of an inventory.
func play(task string) string { return "- hosts: all\n  tasks:\n    - " + task + "\n" }

func manyGroups(n int) tree {
	return withEach(tree{"hosts": lines(n, "[g<n>]\nw<n>") + "[top:children]\n" + lines(n, "g<n>")},
		n, tree{"group_vars/g<n>.yml": "rack: r<n>\nlabel_<n>: '{{ rack }}-{{ inventory_hostname }}'\n"})
}

func computedOnEachHost(hosts, templates int) tree {
	return tree{"hosts": web(hosts),
		allVars: lines(templates, `name_<n>: "{{ inventory_hostname | upper }}-{{ ansible_host.split('.')[3] | int + <n> }}"`)}
}

var inventoryShapes = []shape{
	{"many-groups", 500, validateHosts, manyGroups},
	{"hosts-in-many-groups", 1000, validateHosts, func(n int) tree {
		var ini strings.Builder
		for _, groups := range []int{3, 7, 11, n / 10} {
			for host := range n {
				ini.WriteString(fill("[by<n>_", groups) + fill("<n>]\n", host%groups) + fill("w<n>\n", host))
			}
		}
		return tree{"hosts": ini.String(), allVars: lines(50, `url_<n>: "{{ domain }}/<n>"`) + "domain: example.com\n"}
	}},
	{"nested-groups", 9, validateHosts, func(n int) tree {
		return withEach(tree{"hosts": web(2000) + "[g0:children]\nweb\n" + lines(n, "[g<next>:children]\ng<n>")},
			n, tree{"group_vars/g<n>.yml": lines(20, `level_<n>: "{{ domain }}"`) + "domain: d<n>\n"})
	}},
	{"host-vars-files", 1000, validateHosts, func(n int) tree {
		return withEach(tree{"hosts": web(n)}, n, tree{"host_vars/w<n>.yml": "rack: r<n>\nlabel: '{{ rack }}.example.com'\nown_<n>: 1\n"})
	}},
	{"inventory-files", 200, "validate -i inventory", func(n int) tree {
		return withEach(tree{}, n, tree{"inventory/site<n>.yml": "site<n>:\n  hosts:\n    w<n>:\n      ansible_host: <ip>\n"})
	}},
	{"connection-settings", 2000, validateHosts, func(n int) tree {
		return tree{"hosts": "[web]\n" +
			lines(n, "w<n> ansible_host=<ip> ansible_user=u<n> ansible_port=22 ansible_connection=ssh ansible_become=True")}
	}},
	{"yaml-inventory", 2000, "validate -i hosts.yml", func(n int) tree {
		return tree{"hosts.yml": "web:\n  hosts:\n" + lines(n, "    w<n>:\n      ansible_host: <ip>\n      label: '{{ ansible_host }}'")}
	}},
	{"constructed-groups", 1000, "validate -i inventory", func(n int) tree {
		return tree{
			"inventory/1-hosts":     "[web]\n" + lines(n, "w<n> rack=r<n>"),
			"inventory/2-racks.yml": "plugin: constructed\nkeyed_groups: [{key: rack, prefix: rack}]\ncompose: {label: rack ~ '-a'}\n",
		}
	}},
	{"environments", 20, "validate", func(n int) tree {
		return withEach(tree{"site.yml": play("debug: {msg: '{{ url }}'}")}, n, tree{
			"inventories/e<n>/hosts":              web(50),
			"inventories/e<n>/group_vars/all.yml": "url: 'https://{{ domain }}'\ndomain: e<n>.example.com\nunread: 1\n",
		})
	}},
	{"distinct-variables", 2000, validateHosts, func(n int) tree {
		return tree{"hosts": web(n / 10), allVars: lines(n, "setting_<n>: <n>"), "site.yml": play("template: {src: all.j2, dest: /etc/all}"),
			"templates/all.j2": lines(n, "{{ setting_<n> }}")}
	}},
	{"long-lists", 2000, validateHosts, func(n int) tree {
		return tree{"hosts": web(n / 10),
			allVars: "domain: example.com\nnames: \"{{ users | map(attribute='name') | unique | list }}\"\nusers:\n" +
				lines(n, "  - {name: u<n>, mail: 'u<n>@{{ domain }}'}")}
	}},
	{"vaulted-values", 1000, validateHosts, func(n int) tree {
		return tree{"hosts": web(n / 10), allVars: "bad: '{{ a b }}'\n" +
			lines(n, "key_<n>: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  36310a36320a3633\nurl_<n>: 'https://u:{{ key_<n> }}@example.com'")}
	}},
}

var templateShapes = []shape{
	{"shared-templates", 500, validateHosts, func(n int) tree {
		return tree{"hosts": web(n), allVars: "domain: a\n" + lines(n, `url_<n>: "{{ domain }}/<n>"`)}
	}},
	{"computed-on-each-host", 2000, validateHosts, func(n int) tree { return computedOnEachHost(n, 30) }},
	{"keys-of-one-dict", 1000, validateHosts, func(n int) tree {
		return tree{"hosts": web(n), allVars: "port: '{{ ports[inventory_hostname] }}'\nports:\n" + lines(n, "  w<n>: <n>")}
	}},
	{"place-in-the-group", 1000, validateHosts, func(n int) tree {
		return tree{"hosts": web(n),
			allVars: "id: '{{ groups.web.index(inventory_hostname) }}'\nis_web: '{{ inventory_hostname in groups.web }}'\n"}
	}},
	{"peer-lists", 200, validateHosts, func(n int) tree {
		return tree{"hosts": web(n),
			allVars: `peers: "{% for h in groups.web if h != inventory_hostname %}{{ hostvars[h].ansible_host }}:7000,{% endfor %}"`}
	}},
}

func manyFindings(n int) tree {
	return tree{"hosts": "[web]\n" + lines(n, "w<n> label='{{ nothing_<n> | }}'")}
}

var findingShapes = []shape{
	{"misspelt-references", 500, validateHosts, func(n int) tree {
		return tree{"hosts": web(10), allVars: lines(n, "app_setting_<n>_x: 1\napp_url_<n>: '{{ app_seting_<n>_x }}'")}
	}},
	{"misspelt-keys", 1000, validateHosts, func(n int) tree {
		return tree{"hosts": web(10), "site.yml": play("template: {src: all.j2, dest: /etc/all}"),
			allVars:            "apps:\n" + lines(n, "  - {workers_<n>: 1}\n  - {workers_<n>: 2}\n  - {wokers_<n>: 3}"),
			"templates/all.j2": lines(n, "{{ apps[0].workres_<n> | default(1) }}")}
	}},
	{"misspelt-handlers", 300, validateHosts, func(n int) tree {
		return tree{"hosts": web(10), "site.yml": "- hosts: all\n  tasks:\n" + lines(n, "    - {ping: , notify: restart app<n>}") +
			"  handlers:\n" + lines(n, "    - {name: Restart app<n>, ping: }")}
	}},
	{"misspelt-files", 100, validateHosts, func(n int) tree {
		site := "- hosts: all\n  tasks:\n" + lines(n, "    - template: {src: confgi<n>.j2, dest: /etc/app<n>}")
		return withEach(tree{"hosts": web(10), "site.yml": site}, n, tree{"templates/config<n>.j2": "<n>\n"})
	}},
	{"unread-variables", 500, validateHosts, func(n int) tree {
		return tree{"hosts": web(n / 10), allVars: lines(n, "app_old_port_<n>: 1\napp_usr_<n>: a"),
			"site.yml":         play("template: {src: all.j2, dest: /etc/all}"),
			"templates/all.j2": lines(n, "{{ app_port_<n> | default(1) }} {{ app_user_<n> | default(1) }}")}
	}},
	{"stale-files", 300, validateHosts, func(n int) tree {
		return withEach(tree{"hosts": web(n), "site.yml": play("ping:")}, n, tree{"host_vars/old<n>.yml": "rack: r<n>\n"})
	}},
	{"findings-on-many-hosts", 500, validateHosts, func(n int) tree {
		return tree{"hosts": web(n), allVars: lines(n, "label_<n>: '{{ nothing_<n> | }}'")}
	}},
	{"one-finding-on-all-hosts", 2000, validateHosts, func(n int) tree {
		return tree{"hosts": web(n),
			allVars: "ports: {}\nport: '{{ ports[inventory_hostname] }}'\nlabel: '{{ inventory_hostname }}{{ nothing }}'\n"}
	}},
	{"many-passwords", 4000, validateHosts, func(n int) tree {
		return tree{"hosts": web(50), allVars: "bad: '{{ nope }}'\nusers:\n" + lines(n, "  u<n>: {password: Zx<n>abcdefgh}")}
	}},
	{"json-on-one-line", 300, "validate -i hosts.json", func(n int) tree {
		hosts := strings.ReplaceAll(lines(n, `"w<n>": {"x": "{{ nope<n> | }}"},`), "\n", " ")
		return tree{"hosts.json": `{"all": {"hosts": {` + hosts + `"last": {}}}}`}
	}},
	{"suppressions", 1000, validateHosts, func(n int) tree {
		return tree{"hosts": web(10), allVars: lines(n, "# stocktake: ignore jinja-error\nlabel_<n>: '{{ a | }}'")}
	}},
	{"findings-as-text", 1000, validateHosts, manyFindings},
	{"findings-as-json", 1000, validateHosts + " --format json", manyFindings},
	{"findings-as-sarif", 1000, validateHosts + " --format sarif", manyFindings},
	{"findings-for-github", 1000, validateHosts + " --format github", manyFindings},
	{"baseline", 1000, validateHosts + " --update-baseline;" + validateHosts, manyFindings},
	{"repairs", 500, validateHosts + " --fix", func(n int) tree {
		return tree{"hosts": web(10) + "[web:vars]\n" + lines(n, "app_version=1.10\napp<n>_version=<n>.10")}
	}},
}

var playbookShapes = []shape{
	{"many-roles", 50, "validate", func(n int) tree { return withRoles(3*n, n) }},
	{"hosts-of-roles", 500, "validate", func(n int) tree { return withRoles(n, 20) }},
	{"roles-in-one-play", 50, "validate", func(n int) tree {
		files := withRoles(n, n)
		files["site.yml"] = "- hosts: all\n  roles:\n" + lines(n, "    - service<n>")
		return files
	}},
	{"reading-role-defaults", 300, validateHosts, func(n int) tree {
		return tree{"hosts": web(n), allVars: lines(n, "url_<n>: 'https://example.com:{{ port_<n> }}'"),
			"site.yml":                  "- {hosts: all, roles: [r]}\n",
			"roles/r/defaults/main.yml": lines(n, "port_<n>: <n>"),
			"roles/r/tasks/main.yml":    lines(n, "- debug: {msg: '{{ url_<n> }}'}")}
	}},
	{"many-plays", 300, validateHosts, func(n int) tree {
		return tree{"hosts": web(n), allVars: "port: 80\nlimits: {files: 1}\n",
			"site.yml": lines(n, "- hosts: web\n  vars: {own_<n>: 1}\n  tasks:\n    - debug: {msg: '{{ port }} {{ own_<n> }} {{ limits.files }}'}")}
	}},
	{"many-tasks", 1000, validateHosts, func(n int) tree {
		return tree{"hosts": web(n / 10), allVars: "port: 80\nactive: true\n", "site.yml": "- hosts: web\n  tasks:\n" +
			lines(n, "    - command: 'run {{ port }} {{ ansible_host }}'\n      when: active\n"+
				"      register: result_<n>\n    - set_fact: {last: <n>}")}
	}},
	{"folders-of-playbooks", 20, validateHosts, func(n int) tree {
		return withEach(tree{"hosts": web(500), "ansible.cfg": ""}, n, tree{
			"apps/a<n>/site.yml": play("debug: {msg: '{{ port_<n> }}'}"), "apps/a<n>/group_vars/all.yml": "port_<n>: 80\n",
		})
	}},
	{"argument-specs", 30, validateHosts, func(n int) tree {
		return withEach(tree{"hosts": web(10 * n), allVars: lines(n, "r<n>_port: <n>"),
			"site.yml": "- hosts: all\n  roles:\n" + lines(n, "    - r<n>")},
			n, tree{
				"roles/r<n>/tasks/main.yml":          "- debug: {msg: '{{ r<n>_port }}'}\n",
				"roles/r<n>/meta/argument_specs.yml": "argument_specs:\n  main:\n    options:\n      r<n>_port: {type: int, required: true}\n",
			})
	}},
}

var outputShapes = []shape{
	{"inventory-resolved", 1000, "inventory -i hosts --list --resolve", func(n int) tree { return computedOnEachHost(n, 10) }},
	{"inventory-as-yaml", 1000, "inventory -i hosts --list --yaml", func(n int) tree { return computedOnEachHost(n, 10) }},
	{"inventory-graph", 500, "inventory -i hosts --graph --vars", manyGroups},
	{"explain", 500, "explain rack -i hosts", manyGroups},
	{"one-address-twice", 1000, validateHosts + " --schema s", func(n int) tree {
		return tree{"hosts": web(n) + "twin ansible_host=" + address(7) + "\n",
			"s/s.cue": "#Inventory: _addresses: {for name, host in hosts {(host.vars.ansible_host): name}}\n"}
	}},
	{"schema-over-a-shared-dict", 200, validateHosts + " --schema s", func(n int) tree {
		return tree{"hosts": web(n), allVars: "users:\n" + lines(n, "  u<n>: {uid: <n>}"),
			"s/s.cue": `#Host: users: [string]: {uid: int, shell: string | *"/bin/sh"}`}
	}},
	{"a-file-for-each-host", 500, "-i hosts --templates t --output-dir out", func(n int) tree {
		return tree{"hosts": "[web]\n" + lines(n, "w<n> ansible_host=<ip> ipmi_password=Pw<n>abcdefgh"),
			"t/main.jsonnet": "function(i) {[h + '.yaml']: {ip: i.hosts[h].vars.ansible_host} for h in std.objectFields(i.hosts)}\n"}
	}},
}

const renderOpenShift = "-i hosts.ini --output-dir out"

var packShapes = []shape{
	{"openshift-host-vars", 1000, renderOpenShift, hostVarsFiles},
	{"openshift-hostvars-loop", 2000, renderOpenShift, hostvarsLoop},
	{"openshift-proxy", 2000, renderOpenShift, behindProxy},
	{"openshift-routers", 20, renderOpenShift, routerShards},
	{"kubespray-nodes", 500, "validate -i inventory.ini", kubespray},
}
