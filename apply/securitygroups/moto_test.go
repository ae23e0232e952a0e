package securitygroups

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"stocktake/apply"
	"stocktake/internal/testing/testcluster"
	"stocktake/internal/testing/testenv"
	"stocktake/render"
	"stocktake/render/openshift3"
)

const region = "us-east-1"

// moto is started by the first test that needs it.
var moto struct {
	once     sync.Once
	url, dir string
	process  *testcluster.Process
	err      error
}

func TestMain(m *testing.M) {
	m.Run()
	if moto.process != nil {
		moto.process.Stop()
		_ = os.RemoveAll(moto.dir) // a temporary folder that stays does no harm
	}
}

func startMoto(program string) (err error) {
	ports, portsErr := testcluster.FreePorts(1)
	moto.dir, err = os.MkdirTemp("", "moto")
	if err := errors.Join(err, portsErr); err != nil {
		return err
	}
	moto.url = "http://127.0.0.1:" + ports[0]
	command := exec.Command(program, "--host", "127.0.0.1", "--port", ports[0])
	command.Env = append(os.Environ(), "MOTO_EC2_LOAD_DEFAULT_AMIS=false")
	if moto.process, err = testcluster.StartProcess(command, moto.dir); err != nil {
		return err
	}
	return moto.process.Await(func() error {
		response, err := http.Get(moto.url + "/moto-api/")
		if err != nil {
			return err
		}
		return response.Body.Close()
	})
}

// An account is a test's own VPC. What is tested reaches it through the proxy,
// and the test's own client directly.
type account struct {
	*testing.T
	proxy          *testcluster.Proxy
	client         *ec2.Client
	vpcID, vpcName string
	backups        string
	prune          bool
	// overlay is Jsonnet to add to the document.
	overlay string
}

func newAccount(t *testing.T) *account {
	t.Helper()
	program := testenv.Tool(t, "python", "moto_server")
	isolate(t)
	if moto.once.Do(func() { moto.err = startMoto(program) }); moto.err != nil {
		t.Fatal(moto.err)
	}
	a := &account{T: t, proxy: testcluster.NewProxy(t, moto.url), vpcName: rand.Text(), backups: t.TempDir()}
	t.Setenv("AWS_ENDPOINT_URL", moto.url)
	var err error
	a.client, err = connect(t.Context(), region, time.Second)
	a.must(err)
	t.Setenv("AWS_ENDPOINT_URL", a.proxy.URL)
	a.vpcID = a.addVPC(a.vpcName)
	return a
}

// isolate keeps the developer's own AWS account out of reach.
func isolate(t *testing.T) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range map[string]string{
		"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "NEVER-PRINT-ME", "AWS_EC2_METADATA_DISABLED": "true",
		"AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
	} {
		t.Setenv(name, value)
	}
}

func (a *account) must(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

func (a *account) addVPC(name string) string {
	a.Helper()
	created, err := a.client.CreateVpc(a.Context(), &ec2.CreateVpcInput{
		CidrBlock: aws.String("10.0.0.0/16"),
		TagSpecifications: []types.TagSpecification{{ResourceType: types.ResourceTypeVpc,
			Tags: []types.Tag{{Key: aws.String("Name"), Value: &name}}}},
	})
	a.must(err)
	return *created.Vpc.VpcId
}

func (a *account) addGroup(name string) string {
	a.Helper()
	created, err := a.client.CreateSecurityGroup(a.Context(),
		&ec2.CreateSecurityGroupInput{VpcId: &a.vpcID, GroupName: &name, Description: &name})
	a.must(err)
	return *created.GroupId
}

func openPort(port int32, description string) []types.IpPermission {
	return []types.IpPermission{{IpProtocol: aws.String("tcp"), FromPort: &port, ToPort: &port,
		IpRanges: []types.IpRange{{CidrIp: aws.String("0.0.0.0/0"), Description: &description}}}}
}

// allow adds a rule as someone else would.
func (a *account) allow(group string, permissions []types.IpPermission) {
	a.Helper()
	_, err := a.client.AuthorizeSecurityGroupIngress(a.Context(),
		&ec2.AuthorizeSecurityGroupIngressInput{GroupId: &a.group(group).id, IpPermissions: permissions})
	a.must(err)
}

func (a *account) group(name string) *group {
	a.Helper()
	v := newVPC(operationsOf(a.client), a.vpcID)
	a.must(v.read(a.Context()))
	if v.group(name) == nil {
		a.Fatalf("there is no group %s", name)
	}
	return v.group(name)
}

func (a *account) wantRules(name string, want ...string) {
	a.Helper()
	var got []string
	live := a.group(name).rules
	for _, r := range sorted(live) {
		got = append(got, r.with(live[r]))
	}
	if !slices.Equal(got, want) {
		a.Errorf("%s has the rules\n%q, want\n%q", name, got, want)
	}
}

func (a *account) set(groups ...openshift3.SecurityGroup) *render.Output {
	return &render.Output{SecurityGroups: &openshift3.SecurityGroupSet{Region: region, VPC: a.vpcName,
		Tags: map[string]string{"kubernetes.io/cluster/prod": "prod"}, Groups: groups}}
}

func (a *account) plan(output *render.Output) (*apply.Plan, error) {
	return a.target(output).Plan(a.Context())
}

func (a *account) target(output *render.Output) apply.Target {
	return New(output, Options{Prune: a.prune, RetryFor: 50 * time.Millisecond, Journal: &apply.Journal{Dir: a.backups, Keep: 100}})
}

func (a *account) run(plan *apply.Plan) error {
	if plan.CheckAccess != nil {
		if err := plan.CheckAccess(a.Context()); err != nil {
			return err
		}
	}
	if plan.Run == nil {
		return nil
	}
	return plan.Run(a.Context(), func(string) {})
}

func (a *account) try(output *render.Output) (*apply.Plan, error) {
	plan, err := a.plan(output)
	if err != nil {
		return nil, err
	}
	return plan, a.run(plan)
}

// apply also checks that a second run only reads.
func (a *account) apply(output *render.Output) *apply.Plan {
	a.Helper()
	plan, err := a.try(output)
	a.must(err)
	a.intercept(func(w http.ResponseWriter, call url.Values, pass func(http.ResponseWriter)) {
		if !isRead(call) {
			a.Errorf("the second run calls %s", call.Get("Action"))
		}
		pass(w)
	})
	defer a.proxy.Intercept(nil)
	again, err := a.try(output)
	a.must(err)
	for _, change := range again.Changes {
		a.Errorf("the second run plans\n%s", change.Diff())
	}
	return plan
}

func (a *account) intercept(handle func(w http.ResponseWriter, call url.Values, pass func(http.ResponseWriter))) {
	a.proxy.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		body, readErr := io.ReadAll(r.Body)
		call, err := url.ParseQuery(string(body))
		if err := cmp.Or(readErr, err); err != nil {
			a.Error(err)
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		handle(w, call, func(w http.ResponseWriter) { next.ServeHTTP(w, r) })
	})
}

func isRead(call url.Values) bool {
	return strings.HasPrefix(call.Get("Action"), "Describe") || call.Has("DryRun")
}

func answerError(w http.ResponseWriter, status int, code string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, "<Response><Errors><Error><Code>%s</Code><Message>made up</Message></Error></Errors></Response>", code)
}

func tcp(port int32) openshift3.SecurityGroupRule {
	return openshift3.SecurityGroupRule{Protocol: "tcp", FromPort: &port, ToPort: &port, CIDR: "0.0.0.0/0"}
}

func allFrom(group string) openshift3.SecurityGroupRule {
	return openshift3.SecurityGroupRule{Protocol: "-1", GroupName: group}
}

func groupWith(name string, rules ...openshift3.SecurityGroupRule) openshift3.SecurityGroup {
	return openshift3.SecurityGroup{Name: name, Description: name, Rules: rules}
}

func wantText(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("%q is missing from:\n%v", part, got)
		}
	}
}
