package validate_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"stocktake/internal/testing/ruletest"
	"stocktake/validate"
)

func TestThePackFollowsTheInventoryUnlessItIsNamed(t *testing.T) {
	const plain = "[web]\nw1\n"
	for _, c := range []struct{ ini, flags, want string }{
		{plain, "", ""},
		{"[masters]\nm1\n[nodes]\nn1\n", "", ""},
		{"[masters]\nm1 openshift_version=4.14\n[workers]\nw1\n", "", ""},
		{"[masters]\nm1 openshift_release=v3.9\n[nodes]\nm1\n", "", "openshift"},
		{"[kube-master]\nm1 kube_version=v1.30.1 kube_own=1\n[kube-node]\nm1\n", "", "kubespray"},
		{"[kube-master]\nm1 kube_proxy_mode=ipvs kube_a=1 kube_b=1 kube_c=1 kube_d=1\n[kube-node]\nm1\n", "", ""},
		{"[osev3]\nm1\n", "", "openshift"},
		{plain, "--pack openshift", "openshift"},
		{plain, "--release v3.9.0", "openshift"},
		{ruletest.OpenShiftCluster("3.11"), "--pack none", ""},
	} {
		got := ""
		if pack := ruletest.Validate(t, map[string]string{"hosts.ini": c.ini}, strings.Fields(c.flags)...).Subject.Pack; pack != nil {
			got = pack.Name
		}
		if got != c.want {
			t.Errorf("%q with %q: got the pack %q, want %q", c.ini, c.flags, got, c.want)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for flags, want := range map[string]string{
		"--pack openshit":         `no pack "openshit"`,
		"--release 9.9":           "9.9",
		"--ignore variable-types": "did you mean variable-type?",
	} {
		_, err := ruletest.TryValidate(t, map[string]string{"hosts.ini": "w1"}, strings.Fields(flags)...)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", flags, err, want)
		}
	}
}

func TestOnlyIgnoredRulesWithFindingsAreListed(t *testing.T) {
	result := ruletest.Validate(t, map[string]string{"hosts.ini": "w1 tag=1.10"}, "--ignore", "set-twice", "--ignore", "read-as-number")
	if len(result.Findings) > 0 || !slices.Equal(result.Ignored, []string{"read-as-number"}) {
		t.Errorf("found %v, and ignored %v", result.Findings, result.Ignored)
	}
}

func TestFindingsEndWhereTheirTextDoes(t *testing.T) {
	for vars, want := range map[string]string{
		"tag: 1.10 # why\n":               "1:6-1:10",
		"a: {tag: 1.10, b: 2}\n":          "1:10-1:14",
		"é: ['fine', '<your name>']\n":    "1:13-1:26",
		"a: 1\na: 2\n":                    "2:1-2:2",
		"a: \"{{ nope }}\n  and more\"\n": "1:4-2:12",
	} {
		f := ruletest.Validate(t, map[string]string{"hosts.ini": "w1", "group_vars/all.yml": vars}).Findings[0]
		if got := fmt.Sprintf("%d:%d-%d:%d", f.Pos.Line, f.Pos.Column, f.End.Line, f.End.Column); got != want {
			t.Errorf("%q: got %s, want %s", vars, got, want)
		}
	}
}

func TestARunStopsWithItsContext(t *testing.T) {
	inv := ruletest.Validate(t, map[string]string{"hosts.ini": "w1"}).Inventory
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := validate.RunContext(ctx, inv, validate.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
