package masters

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"stocktake/internal/remote"
	"stocktake/inventory"
)

// GatherFacts asks the masters and etcd hosts that have no facts yet for their
// names and addresses, to be loaded as inventory.Options.Facts. A master that
// does not answer is an error; an etcd host that does not is only noted.
func GatherFacts(ctx context.Context, inv *inventory.Inventory) (facts map[string]json.RawMessage, notes []string, err error) {
	hosts := slices.DeleteFunc(slices.Clone(inv.Group("masters").Hosts()), hasFacts)
	masterCount := len(hosts)
	for _, host := range unnamedEtcdHosts(inv) {
		if !host.In("masters") {
			hosts = append(hosts, host)
		}
	}

	connections, errs := make([]*remote.Connection, len(hosts)), make([]error, len(hosts))
	for i, host := range hosts {
		connections[i], errs[i] = remote.To(host)
	}
	gathered := make([]json.RawMessage, len(hosts))
	inParallel(len(hosts), func(i int) {
		if errs[i] == nil {
			gathered[i], errs[i] = factsOf(ctx, connections[i].AsLoginUser())
		}
	})
	if err := errors.Join(errs[:masterCount]...); err != nil {
		return nil, nil, err
	}
	for i, host := range hosts {
		if errs[i] != nil {
			notes = append(notes, fmt.Sprintf("%v; without this etcd host's name, the masters keep their etcd addresses (--facts can give it)", errs[i]))
			continue
		}
		if facts == nil {
			facts = map[string]json.RawMessage{}
		}
		facts[host.Name] = gathered[i]
	}
	return facts, notes, nil
}

func hasFacts(host *inventory.Host) bool {
	return host.Fact("ansible_fqdn") != nil || host.Fact("ansible_nodename") != nil || host.Fact("ansible_default_ipv4") != nil
}

// unnamedEtcdHosts lists those for which only the inventory's name is known,
// which may be an alias.
func unnamedEtcdHosts(inv *inventory.Inventory) []*inventory.Host {
	return slices.DeleteFunc(slices.Clone(inv.Group("etcd").Hosts()), func(host *inventory.Host) bool {
		return hasFacts(host) || host.Var("openshift_hostname").Is(inventory.String)
	})
}

func factsOf(ctx context.Context, connection *remote.Connection) (json.RawMessage, error) {
	answers, err := script{factsScript}.run(ctx, connection)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", connection.Name, err)
	}
	short, _, _ := strings.Cut(answers["nodename"], ".")
	_, domain, _ := strings.Cut(answers["fqdn"], ".")
	route := map[string]string{}
	if answers["address"] != "" {
		route["address"], route["interface"] = answers["address"], answers["interface"]
	}
	return json.Marshal(map[string]any{
		"ansible_nodename": answers["nodename"], "ansible_hostname": short,
		"ansible_fqdn": answers["fqdn"], "ansible_domain": domain,
		"ansible_default_ipv4": route,
	})
}

// inParallel stays below the ten unfinished logins that a jump host allows by default.
func inParallel(count int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(8)
	for i := range count {
		group.Go(func() error { do(i); return nil })
	}
	_ = group.Wait() // do reports through its own results
}
