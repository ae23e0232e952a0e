package validate

import (
	"slices"
	"strings"
	"testing"

	"stocktake/inventory"
)

func TestTextOfAnyInventory(t *testing.T) {
	// The first line of each case is line 4.
	for _, c := range []struct {
		lines string
		want  []string
	}{
		{"a: 1\nb=['x\nc", []string{"4:2 error syntax: =, colon", "6:1 error syntax: one line"}},
		{"a=['x, 'y']", []string{"4:4 warning read-as-string: quote"}},
		{"a={'on': true}", []string{"4:10 warning read-as-string: True"}},
		{`a={"on": true}`, nil},
		{"a={'on': true, 'b': '{{ inventory_hostname }}'}", nil},
		{"a=[a-z]+\nb=[::1]:53\nc={name}", nil},
		{"a=text # why", []string{"4:8 warning comment-in-value: #"}},
		{"a=5 # why\nb='text' # why\nc=#fff", nil},
		{"a=1\na=2", []string{"5:1 warning set-twice: line 4"}},
		{"a=1\na=1", nil},
		{"a={'k': 1, 'k': 2}", []string{"4:12 warning set-twice: key"}},
		{"app_version=1.10", []string{"4:13 warning read-as-number: 1.10, number 1.1"}},
		{"a={'imageTag': 2.0, 'b': {'imageTag': 2.10}}", []string{"4:39 warning read-as-number"}},
		{"commit=1234e56", []string{"4:8 warning read-as-number"}},
		{"ratio=0.50\napp_version=1.1\nstage=1.10", nil},
		{"a=<domain>\nb=apps.${DOMAIN}\nc=CHANGEME\nd={'k': ['xxx.xxx.xxx.xxx']}", []string{
			"4 warning placeholder", "5 warning placeholder", "6 warning placeholder", "7:10 warning placeholder",
		}},
		{"a=ose-${component}:${version}\nb=Ops <ops@example.com>\nc=<b>hi</b>\nd=(?P<name>.*)\nkey_file=${KEYS}/id\ne=abXXXcd\nf=EXCHANGE_METHOD", nil},
		{"a=CHANGEME\n[web]\nw1 a=real", nil},
		{"w2 a=1\nselector: region=infra", []string{"4:1 warning misplaced-line: [web]", "5:1 warning misplaced-line: YAML"}},
		{"[web]\na=1", []string{"5:1 warning misplaced-line: host"}},
		{"a=“text”\nb=“so” he said", []string{"4:3 warning pasted-character: quotes"}},
		{"a\u200b=1\n[web]\nw2\u00a0b=1", []string{"4:2 warning pasted-character: U+200B", "6:3 warning pasted-character: U+00A0"}},
		{"[web]\n<address>", []string{"5:1 warning placeholder: host"}},
	} {
		t.Run(c.lines, func(t *testing.T) {
			wantFindings(t, runOn(t, "[web]\nw1\n[web:vars]\n"+c.lines, Options{NoPack: true}), c.want...)
		})
	}
}

func TestNumbersInYAML(t *testing.T) {
	vars := "mode: 0644\nzip: 0123\nports: [22:22, 80:80]\ndb_password: 12.50\nmonth: 07\n"
	result := runOn(t, "w1", Options{NoPack: true}, map[string]string{"group_vars/all.yml": vars})
	wantFindings(t, result, "2:6 warning read-as-number: 83", "3:9 warning read-as-number: 1342", "4:14 warning read-as-number")
	if f := result.Findings[2]; strings.Contains(f.Message+f.Source, "12.5") {
		t.Errorf("the password is shown: %+v", f)
	}
}

func TestTextThatTheInstallerReads(t *testing.T) {
	for _, c := range []struct {
		release, line string
		want          []string
	}{
		{"3.11", `openshift_master_audit_config={"enabled": true}`, nil},
		{"3.9", `openshift_master_audit_config={'enabled': true}`, nil},
		{"3.9", `openshift_master_audit_config={'enabled': True`, []string{"10:31 error read-as-string: bracket"}},
		{"3.9", `osm_custom_cors_origins=[a.example.com, b.example.com]`, []string{"10:26 error read-as-string: quotes"}},
		{"3.11", `openshift_portal_net=172.30.0.0/16 ; services`, []string{"10:36 error comment-in-value: ;"}},
		{"3.11", `openshift_portal_net=<network>`, []string{"10 error variable-type: placeholder"}},
		{"3.11", `docker_version=1.10`, []string{"10 error component-settings: 1.10 as the number 1.1"}},
		{"3.11", `oreg_auth_password: half=half`, []string{"10:1 warning misplaced-line"}},
		{"3.11", "[nodes]\nopenshift_use_crio=true", []string{"11:1 error misplaced-line"}},
		{"3.11", `osm_cluster_network_cidr=10.128.0.0/14 # pods`, []string{"10:40 error comment-in-value"}},
	} {
		t.Run(c.line, func(t *testing.T) {
			wantFindings(t, runOn(t, clusterINI(c.release, c.line), Options{}), c.want...)
		})
	}
}

func TestTextFindingNamesTheHostsThatGetTheValue(t *testing.T) {
	f := runOn(t, "[web]\nw1\nw2 a=1\nw3\n[web:vars]\na=x # why", Options{NoPack: true}).Findings[0]
	if f.Variable != "a" || !slices.Equal(f.Hosts, []string{"w1", "w3"}) {
		t.Errorf("got %s on %v", f.Variable, f.Hosts)
	}
}

func TestTextRepairs(t *testing.T) {
	for before, after := range map[string]string{
		"h\n[all:vars]\na={'é': true, 'true': [null, false]}": "h\n[all:vars]\na={'é': True, 'true': [None, False]}",
		`h a="{'on': true, \"b\": false}"`:                    `h a="{'on': True, \"b\": False}"`,
		"h a = 1 b=2":                                         "h a=1 b=2",
		`h a= "x y"`:                                          `h a="x y"`,
		`h tag="1.10" b=2`:                                    `h tag="'1.10'" b=2`,
		"h\n[all:vars]\ntag=1.10 # why":                       "h\n[all:vars]\ntag=\"1.10\" # why",
	} {
		findings := runOn(t, before, Options{NoPack: true}).Findings
		if len(findings) != 1 || findings[0].Repair == nil {
			t.Fatalf("%q: got %+v", before, findings)
		}
		repair := findings[0].Repair
		got, err := inventory.ApplyEdits([]byte(before), []inventory.Edit{{Start: repair.Start, End: repair.End, Text: repair.Text}})
		if err != nil || string(got) != after {
			t.Errorf("got %q, %v; want %q", got, err, after)
		}
		wantFindings(t, runOn(t, after, Options{NoPack: true}))
	}
}
