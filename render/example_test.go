package render_test

import (
	"fmt"
	"log"

	"stocktake/inventory"
	"stocktake/render"
	"stocktake/validate"
)

func Example() {
	inv, err := inventory.Load(inventory.Options{
		Paths:     []string{"../examples/single-host/hosts.ini"},
		ExtraVars: []string{"osm_controller_lease_ttl=30"},
	})
	if err != nil {
		log.Fatal(err)
	}

	result, err := validate.Run(inv, validate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range result.Findings {
		fmt.Println(finding.Severity, "about", finding.Variable)
	}
	if result.Failed(false) {
		log.Fatal("the inventory has errors")
	}

	output, err := render.Run(result, render.Options{Targets: []render.Target{render.Routers}})
	if err != nil {
		log.Fatal(err)
	}
	for _, router := range output.Routers {
		fmt.Println(router.Name, "in", router.Namespace, "for", result.Cluster.Release)
	}
	// Output:
	// warning about osm_controller_lease_ttl
	// router in default for 3.11
}
