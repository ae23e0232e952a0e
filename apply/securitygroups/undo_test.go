package securitygroups

import (
	"fmt"
	"net/url"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"stocktake/apply"
)

// undo takes back the last run that has not been undone.
func (a *account) undo() error {
	a.Helper()
	target := a.target(a.set())
	runs, err := target.Runs(a.Context())
	a.must(err)
	runs = slices.DeleteFunc(runs, func(run apply.Run) bool { return run.Undone })
	plan, err := target.PlanUndo(a.Context(), runs[len(runs)-1].ID)
	if err != nil {
		return err
	}
	return a.run(plan)
}

// state describes all groups of the VPC.
func (a *account) state() string {
	v := newVPC(operationsOf(a.client), a.vpcID)
	a.must(v.read(a.Context()))
	documents := map[string]any{}
	for name, g := range v.groups {
		documents[name] = g.document()
	}
	return fmt.Sprint(documents)
}

func TestRunCutAtEachWriteCanBeUndone(t *testing.T) {
	a := newAccount(t)
	described := tcp(22)
	a.apply(a.set(groupWith("prod", tcp(80), described)))
	a.allow("prod", openPort(9100, "monitoring"))
	before := a.state()

	described.Description, a.prune = "ssh", true
	output := a.set(groupWith("prod", allFrom("new"), described), groupWith("new", tcp(443)))
	output.SecurityGroups.Tags = map[string]string{"team": "web"}
	for failing, finished := 1, false; !finished; failing++ {
		writes := 0
		a.failAt(func(url.Values) bool { writes++; return writes == failing })
		_, err := a.try(output)
		a.proxy.Intercept(nil)
		if finished = err == nil; finished && a.state() == before {
			t.Fatal("the run changed nothing")
		}
		a.must(a.undo())
		if after := a.state(); after != before {
			t.Fatalf("cut at write %d and undone, the groups are\n%s, want\n%s", failing, after, before)
		}
	}
}

func TestUndoRefusesARuleThatChangedAgain(t *testing.T) {
	a := newAccount(t)
	a.apply(a.set(groupWith("prod", tcp(80))))
	describe := func(text string) {
		_, err := a.client.UpdateSecurityGroupRuleDescriptionsIngress(t.Context(), &ec2.UpdateSecurityGroupRuleDescriptionsIngressInput{
			GroupId: &a.group("prod").id, IpPermissions: openPort(80, text),
		})
		a.must(err)
	}
	describe("needed by sales")
	wantText(t, a.undo(), "refused: prod has changed since run", "tcp 80 from 0.0.0.0/0")

	describe("[stocktake/1]")
	a.allow("prod", openPort(9100, ""))
	a.must(a.undo())
	a.wantRules("prod", "tcp 9100 from 0.0.0.0/0")
}
