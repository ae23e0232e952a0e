package validate

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stocktake/schema"
)

// versioned returns a cluster's inventory in which other lines, from line 7, name the product and the release.
func versioned(release, lines string) string {
	all := strings.Split(clusterINI(release), "\n")
	return strings.Join(slices.Replace(all, 6, 8, lines), "\n")
}

func TestVersionsAndProduct(t *testing.T) {
	const origin, enterprise = "deployment_type=origin\n", "deployment_type=openshift-enterprise\n"
	for _, c := range []struct{ release, lines, want string }{
		{"3.11", "openshift_release=v3.11", "1 error deployment-type: not set"},
		{"3.11", "openshift_deployment_type=okd", "7 error deployment-type: origin"},
		{"3.11", "deployment_type=enterprise", "7 error deployment-type: openshift-enterprise"},
		{"3.11", "deployment_type=enterprise\nopenshift_deployment_type=origin", ""},
		{"3.6", "deployment_type=enterprise\nopenshift_release=v3.6", ""},
		{"3.7", origin + "openshift_deployment_type=openshift-enterprise\nopenshift_release=v3.7", "7 error deployment-type: differ"},
		{"3.5", "openshift_deployment_type=origin\nopenshift_release=v1.5", "7 error deployment-type: older name"},
		{"3.10", origin + "openshift_release=3.10", "8:19 error version-format: the number 3.1"},
		{"3.11", origin + "openshift_release=3.11", ""},
		{"3.11", origin + "openshift_pkg_version=-3.11", "8 error version-format: number"},
		{"3.11", origin + "openshift_release=v3.11.0-rc1", "8 error version-format"},
		{"3.11", origin + "openshift_release=latest", "8 error version-format"},
		{"3.3", origin + "openshift_release=v1.3.0-rc1", ""},
		{"3.9", origin + "openshift_pkg_version=v3.9", "8 error version-format: start with -"},
		{"3.7", origin + "openshift_pkg_version=v3.7.2", ""},
		{"3.9", origin + "openshift_image_tag=v3.9", "8 error version-format: three numbers"},
		{"3.9", origin + "openshift_image_tag=v3.9\nskip_sanity_checks=True", ""},
		{"3.7", origin + "openshift_image_tag=v3.7", ""},
		{"3.6", origin + "openshift_release=v3.6", ""},
		{"3.9", enterprise + "openshift_image_tag=3.9.14", "8 error version-format"},
		{"3.11", origin + "openshift_release=v3.11\nopenshift_image_tag=v3.10", "9 error version-mismatch: openshift_release names 3.11"},
		{"3.11", origin + "openshift_release=v3.11.43\nopenshift_pkg_version=-3.11*", "9 error version-mismatch: 3.11.43"},
		{"3.11", origin + "openshift_image_tag=latest", "8 error version-mismatch: must contain"},
		{"3.9", origin + "openshift_release=v3.9\nopenshift_image_tag=latest", ""},
		{"3.9", origin + "openshift_release=v3.9\nopenshift_image_tag=v3.7.0", "9 warning version-mismatch"},
		{"3.9", origin + "openshift_release=v3.9\nopenshift_pkg_version=-3.7.0", "9 error version-mismatch"},
		{"3.9", enterprise + "openshift_release=v3.8", "8 error unknown-release: never shipped"},
		{"3.11", origin + "openshift_release=v4.1", "8 error unknown-release"},
		{"3.2", origin + "openshift_release=v1.1", "8 warning unknown-release: older"},
		{"3.10", origin + "v=3.10\nopenshift_release=v{{ v }}", "9 error unknown-release: if you mean 3.10"},
		{"3.9", origin + "containerized=true", "8 error unknown-release: containers"},
		{"3.9", enterprise + "containerized=true", ""},
		{"3.11", origin + "openshift_release={{ lookup('pipe', 'x') }}\nopenshift_image_tag=v3.11.1", ""},
		{"3.11", origin + "oreg_url=mirror.example.com", "8 error image-format: ${component}"},
	} {
		t.Run(c.release+" "+c.lines, func(t *testing.T) {
			want := slices.DeleteFunc([]string{c.want}, func(text string) bool { return text == "" })
			wantFindings(t, runOn(t, versioned(c.release, c.lines), Options{}), want...)
		})
	}
}

func TestQuotingTheRelease(t *testing.T) {
	for before, after := range map[string]string{
		"openshift_release=3.10 ":                          `openshift_release="3.10" `,
		"[masters]\nm1.example.com openshift_release=3.10": "[masters]\nm1.example.com openshift_release=\"'3.10'\"\n[OSEv3:vars]",
	} {
		if strings.HasPrefix(before, "[") {
			before += "\n[OSEv3:vars]"
		}
		before, after = versioned("3.10", "deployment_type=origin\n"+before), versioned("3.10", "deployment_type=origin\n"+after)
		if got := repaired(t, runOn(t, before, Options{}), "hosts.ini", before); got != after {
			t.Errorf("got\n%s", got)
		}
		wantFindings(t, runOn(t, after, Options{}))
	}
}

func TestReleaseOfAnInventory(t *testing.T) {
	for _, c := range []struct {
		layout, lines string
		want          schema.Release
		inferred      bool
	}{
		{"3.9", "openshift_release=v1.4", 4, false},
		{"3.9", "openshift_image_tag=v3.7.2", 7, false},
		{"3.9", "openshift_pkg_version=-3.6.0", 6, false},
		{"3.11", "", 11, true},
		{"3.11", "osm_controller_lease_ttl=10\nopenshift_master_cluster_method=native", 11, true},
		{"3.11", "openshift_node_labels={}", 10, true},
		{"3.11", "containerized=false\nopenshift_metrics_image_version=v3.11\nopenshift_logging_image_version=v3.11", 11, true},
		{"3.9", "", 9, true},
		{"3.9", "openshift_master_cluster_method=native", 7, true},
	} {
		cluster := runOn(t, versioned(c.layout, c.lines), Options{}).Cluster
		if cluster.Release != c.want || cluster.ReleaseInferred != c.inferred {
			t.Errorf("%q: got %s, inferred %v", c.lines, cluster.Release, cluster.ReleaseInferred)
		}
	}
	if got := runOn(t, "[OSEv3:children]\nmasters\n[masters]\n[OSEv3:vars]\nopenshift_release=v3.9", Options{}).Cluster.Release; got != 9 {
		t.Errorf("with no hosts: got %s", got)
	}
}

func TestEveryRuleThatTheSchemaNamesIsDeclared(t *testing.T) {
	files, _ := fs.Glob(schema.Files(), "*.cue")
	named := 0
	for _, file := range files {
		text, err := fs.ReadFile(schema.Files(), file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`@rule\("?([^")]*)`).FindAllSubmatch(text, -1) {
			if named++; !isRule(string(match[1])) {
				t.Errorf("%s names the rule %s, which no family declares", file, match[1])
			}
		}
	}
	if named == 0 {
		t.Error("found no @rule")
	}
}
