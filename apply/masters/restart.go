package masters

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"stocktake/apply"
	"stocktake/inventory"
)

const healthPath = "/healthz/ready"

// A restartMethod is one way to restart a master.
type restartMethod struct {
	// test succeeds on a master that is restarted in this way.
	test string
	// commands hold nothing from the inventory.
	commands []string
}

// restartMethods lists those of the release, with the one that the installer
// would choose first. The host decides, since upgrades leave some as they were.
func (m *master) restartMethods() []restartMethod {
	if m.cluster.Release >= 10 {
		return []restartMethod{{"has_command master-restart", []string{"master-restart api", "master-restart controllers"}}}
	}
	products := []string{"atomic-openshift", "origin"}
	if m.setting("openshift_deployment_type", "deployment_type") == "origin" {
		slices.Reverse(products)
	}
	var methods []restartMethod
	for _, product := range products {
		unit := product + "-master"
		split := restartMethod{"has_unit " + unit + "-api", []string{"systemctl restart " + unit + "-api", "systemctl restart " + unit + "-controllers"}}
		single := restartMethod{"has_unit " + unit, []string{"systemctl restart " + unit}}
		if m.cluster.Release >= 7 || len(m.cluster.Masters()) > 1 {
			methods = append(methods, split, single)
		} else {
			methods = append(methods, single, split)
		}
	}
	return methods
}

func (m *master) setting(names ...string) string {
	for _, name := range names {
		if value := m.Host.Var(name); value.Is(inventory.String) {
			return value.Text
		}
	}
	return ""
}

// restartQuestions ask what planRestart needs to know.
func (m *master) restartQuestions() script {
	var s script
	for i, method := range m.restartMethods() {
		s = append(s, fmt.Sprintf("if %s; then answer method.%d yes; fi", method.test, i))
	}
	if len(m.record.AwaitingRestart) > 0 {
		s = append(s, call("restarted_since", recordPath))
	}
	if m.options.Restart {
		s = append(s, `answer health "$(`+call("get", ownURL(m.live, healthPath))+` 2>/dev/null | head -n 1)"`)
	}
	return s
}

func (m *master) needsRestart() bool {
	return len(m.record.AwaitingRestart) > 0 || slices.ContainsFunc(m.writes, func(w write) bool { return !w.readAtOnce })
}

func (m *master) planRestart() {
	if m.state["restarted"] != "" {
		m.record.AwaitingRestart = nil // somebody has done it by hand
	}
	if !m.needsRestart() {
		return
	}
	why := "to read the new files"
	if len(m.record.AwaitingRestart) > 0 {
		why = "to read what an earlier run wrote"
	}
	var commands []string
	for i, method := range m.restartMethods() {
		if commands == nil && m.state["method."+strconv.Itoa(i)] != "" {
			commands = method.commands
		}
	}
	switch {
	case !m.options.Restart:
		m.note("needs a restart %s; --restart does that, one master at a time", why)
	case m.setting("openshift_master_cluster_method") == "pacemaker":
		m.refuse("Pacemaker restarts all masters at once; apply without --restart, then run: pcs resource restart master")
	case commands == nil:
		m.refuse("cannot be restarted as a master of %s is (%s); apply without --restart, and restart it by hand",
			m.cluster.Release, strings.Join(m.restartMethods()[0].commands, "; "))
	default:
		m.restart = commands
		m.changes = append(m.changes, apply.Change{Action: apply.Restart, Name: m.name, Reasons: []string{
			why + ": " + strings.Join(commands, "; "),
			fmt.Sprintf("then wait up to %s for its own %s, or else restore its backup and stop", m.options.Timeout, healthPath),
		}})
	}
	if m.options.Restart && m.state["health"] != "ok" {
		m.note("is not ready even now, so it cannot stand in while another master restarts")
	}
}

// restartAndWait returns once the master is ready with the given configuration.
func (m *master) restartAndWait(ctx context.Context, config map[string]any) error {
	pause := min(2*time.Second, m.options.Timeout/10)
	for _, command := range m.restart {
		// The installer tries again too: the controllers fail while the API is down.
		triesLeft := 3
		err := retry(ctx, 2*pause, func() bool { triesLeft--; return triesLeft > 0 }, func() error {
			_, err := script{command + " >&2"}.run(ctx, m.connection)
			return err
		})
		if err != nil {
			return fmt.Errorf("%s failed: %w", command, err)
		}
	}
	deadline := time.Now().Add(m.options.Timeout)
	probe := script{readFunctions, "health=$(" + call("get", ownURL(config, healthPath)) + ")", `answer health "$(printf %s "$health" | head -n 1)"`}
	err := retry(ctx, pause, func() bool { return time.Now().Before(deadline) }, func() error {
		answers, err := probe.run(ctx, m.connection)
		if err == nil && answers["health"] != "ok" {
			err = errors.New("it answers " + brief(answers["health"]))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s was not ok within %s: %w", healthPath, m.options.Timeout, err)
	}
	return nil
}

func retry(ctx context.Context, pause time.Duration, again func() bool, try func() error) error {
	for {
		if err := try(); err == nil || !again() {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

// ownURL is where a master reaches its own server, never the load balancer.
func ownURL(config map[string]any, path string) string {
	host, port, _ := net.SplitHostPort(textAt(config, "servingInfo", "bindAddress"))
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "https://" + net.JoinHostPort(host, cmp.Or(port, "8443")) + path
}
