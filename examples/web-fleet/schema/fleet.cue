package fleet

import "list"

#Host: {
	// Alerts from production page someone; those from staging do not.
	stage!: "staging" | "production"
}

#Group: web: {
	// The shop does not run as root, so it cannot listen below 1024.
	http_port!: int & >=1024 & <=65535

	// The server's share of the requests.
	weight: int & >=1 | *1
}

#Inventory: {
	// One server must be left while another is upgraded.
	groups: web: list.MinItems(2)
}
