package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// shard returns an entry of openshift_hosted_routers for the infra nodes of 3.11.
// Changes are keys and their values in turn; an empty value removes the key.
func shard(name string, changes ...string) string {
	entry := map[string]string{
		"name": "'" + name + "'", "namespace": "'default'", "serviceaccount": "'router'", "replicas": "1", "certificate": "{}", "edits": "[]",
		"selector": "'node-role.kubernetes.io/infra=true'", "ports": "['80:80', '443:443']", "stats_port": "1936",
	}
	for change := range slices.Chunk(changes, 2) {
		entry[change[0]] = change[1]
	}
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(entry)) {
		if entry[key] != "" {
			pairs = append(pairs, fmt.Sprintf("'%s': %s", key, entry[key]))
		}
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

func shards(entries ...string) string {
	return routersVariable + "=[" + strings.Join(entries, ", ") + "]"
}

// envEdits returns a list of edits that append variables, given as NAME=VALUE.
func envEdits(variables ...string) string {
	var edits []string
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		edits = append(edits, fmt.Sprintf("{'action': 'append', 'key': 'spec.template.spec.containers[0].env', 'value': {'name': '%s', 'value': '%s'}}", name, value))
	}
	return "[" + strings.Join(edits, ", ") + "]"
}

// A clusterCase adds lines to clusterINI. Without a release it is of 3.11.
type clusterCase struct {
	name, release, lines string
	want                 []string
}

func runClusterCases(t *testing.T, cases []clusterCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			wantFindings(t, runOn(t, clusterINI(cmp.Or(c.release, "3.11"), c.lines), Options{}), c.want...)
		})
	}
}

func TestRouterCertificateNeedsThreeFiles(t *testing.T) {
	const whole = `{'certfile': 'tls/apps.crt', 'keyfile': 'tls/apps.key', 'cafile': 'tls/issuer.crt'}`
	const variable = routerCertificateVariable + "="
	runClusterCases(t, []clusterCase{
		{"whole", "", variable + whole, nil},
		{"JSON in a string", "", variable + `'{"certfile": "tls/apps.crt", "keyfile": "tls/apps.key", "cafile": "tls/issuer.crt"}'`, nil},
		{"no cafile", "", variable + `{'certfile': 'tls/apps.crt', 'keyfile': 'tls/apps.key'}`, []string{"10:37 error router-certificate: has no cafile, tls/apps.crt"}},
		{"empty cafile", "3.6", variable + strings.Replace(whole, "tls/issuer.crt", "", 1), []string{"10 error router-certificate: cafile, empty"}},
		{"none", "3.5", variable + "{}", nil},
		{"none is too few up to 3.4", "3.4", variable + "{}", []string{"10 error router-certificate: has no certfile, keyfile or cafile"}},
		{"a path", "", variable + "tls/apps.crt", []string{"10 error router-certificate: dict"}},
		{"in a shard", "", shards(shard("a", "certificate", `{'certfile': 'tls/apps.crt', 'cafile': 'tls/issuer.crt'}`)), []string{"10 error router-certificate: has no keyfile"}},
		{"replaced in 3.5", "3.5", variable + whole + "\nopenshift_hosted_router_create_certificate=true", []string{"10 warning router-setting-unused: 3.5 replaces it"}},
	})
}

func TestRouterSettings(t *testing.T) {
	const elsewhere = "'node-role.kubernetes.io/compute=true'"
	runClusterCases(t, []clusterCase{
		{"whole", "", shards(shard("a"), shard("b", "selector", elsewhere, "images", "None")), nil},
		{"no selector", "", shards(shard("a", "selector", "")), nil},
		{"ports as text", "", shards(shard("a", "ports", "'80:80,443:443'")), nil},
		{"missing key", "", shards(shard("a", "stats_port", "")), []string{"10 error router-settings: has no stats_port"}},
		{"stray key", "", shards(shard("a", "selecter", "'a=b'")), []string{"10 warning router-settings: did you mean selector?"}},
		{"not a list", "", routersVariable + "=" + shard("a"), []string{"10 error router-settings: square brackets"}},
		{"name with a path", "", shards(shard("../a")), []string{"10 error router-settings: lower-case letters"}},
		{"same name", "", shards(shard("a"), shard("a", "selector", elsewhere, "namespace", "'b'")), []string{`10 error router-settings: two routers are named "a"`}},
		{"same entry twice", "", shards(shard("a"), shard("a")), []string{`10 error router-settings: two routers are named "a"`}},
		{"mapped port", "", shards(shard("a", "ports", "['80:80', '8443:443']")), []string{"10 error router-settings: 8443 to 443"}},
		{"port too high", "", shards(shard("a", "ports", "['80:80', '443:443', '70000']")), []string{"10 error router-settings: 65535"}},
		{"stats port listed", "", shards(shard("a", "ports", "['80:80', '443:443', '1936:1936']")), []string{"10 error router-settings: stats_port"}},
		{"replicas of the default router", "", routerReplicasVariable + "=1\n" + shards(shard("a")), []string{"10 warning router-setting-unused: set replicas"}},
		{"replicas borrowed", "", routerReplicasVariable + "=1\n" + shards(shard("a", "replicas", "'{{ replicas }}'")), nil},
		{"namespace", "", "openshift_hosted_router_namespace=edge", []string{"10 warning router-setting-unused: project default"}},
		{"namespace up to 3.4", "3.4", "openshift_hosted_router_namespace=edge", nil},
		{"image up to 3.7", "3.7", "openshift_hosted_router_registryurl=example.com/router:1", []string{"10 warning router-setting-unused: oreg_url"}},
		{"wildcard domain", "", "[masters:vars]\nopenshift_master_default_subdomain=*.apps.example.com", []string{"11 error router-settings: no wildcard"}},
	})
}

func TestRouterEdits(t *testing.T) {
	edits := func(action, key, value string) string {
		return fmt.Sprintf("%s=[{'action': '%s', 'key': '%s', 'value': %s}]", routerEditsVariable, action, key, value)
	}
	const container = "spec.template.spec.containers[0]."
	runClusterCases(t, []clusterCase{
		{"put", "", edits("put", container+"resources.limits.cpu", "'1'"), nil},
		{"update of a part of the template", "", edits("update", container+"resources.requests", "{'cpu': '1'}"), nil},
		{"item of the template", "", edits("put", container+"env[3].value", "'x'"), nil},
		{"unknown action", "", edits("add", container+"env", "{}"), []string{"10 warning router-edit: put, update or append"}},
		{"no value", "", routerEditsVariable + "=[{'action': 'put', 'key': 'a'}]", []string{"10 error router-edit: has no value"}},
		{"unreadable key", "", edits("put", "spec..replicas", "1"), []string{"10 error router-edit: character 6"}},
		{"list without an index", "", edits("append", "spec.template.spec.containers.env", "{}"), []string{"10 error router-edit: an index such as [0]"}},
		{"second container", "", edits("put", "spec.template.spec.containers[1].image", "'x'"), []string{"10 error router-edit: length of 1"}},
		{"number in the environment", "", edits("append", container+"env", "{'name': 'ROUTER_THREADS', 'value': 4}"), []string{"10 error router-edit: ROUTER_THREADS, quotes"}},
		{"text in place of a variable", "", edits("append", container+"env", "'A=b'"), []string{"10 error router-edit: with a name"}},
		{"once for all shards", "", edits("put", "[0]", "1") + "\n" + shards(shard("a"), shard("b")), []string{"10 error router-edit: start with a name"}},
	})
}

func TestRouterDomain(t *testing.T) {
	for want, edits := range map[string]string{
		"apps.example.com":  "[]",
		"shard.example.com": envEdits("ROUTE_LABELS=a=b", "ROUTER_SUBDOMAIN=${name}-${namespace}.shard.example.com"),
		"":                  envEdits("NAMESPACE_LABELS=a=b"),
	} {
		router := runOn(t, clusterINI("3.11", shards(shard("a", "edits", edits))), Options{}).Cluster.Routers()[0]
		if got := knownText(router.Domain); got != want {
			t.Errorf("with the edits %s the domain is %q, want %q", edits, got, want)
		}
	}
}
