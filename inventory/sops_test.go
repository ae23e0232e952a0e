package inventory

import "testing"

func TestTheCiphertextOfSOPSIsUnknownAndListedAsText(t *testing.T) {
	const ciphertext = "ENC[AES256_GCM,data:9cie,iv:s0T6,tag:1gKP,type:int]"
	inv := readFiles(t, tree{
		"hosts":                     "w1 url='http://w1:{{ db.port }}'\n",
		"host_vars/w1/db.sops.yml":  "db:\n  port: " + ciphertext + "\n  user: shop\nsops:\n  mac: " + ciphertext + "\n",
		"host_vars/w1/not_sops.yml": "lookalike: " + ciphertext + "\n",
	}, Options{})
	wantProblems(t, inv)
	host := inv.Host("w1")
	if url := host.Var("url"); !url.Is(Unknown) || url.Why.Cause != NeedsVault {
		t.Errorf("what is computed from ciphertext is %+v", url)
	}
	if !host.Var("db").Get("user").IsText("shop") || !host.Var("lookalike").IsText(ciphertext) {
		t.Error("a value that SOPS has not encrypted is not known")
	}
	wantJSON(t, listOf(t, inv), []byte(`{
		"_meta": {"profile": "inventory_legacy", "hostvars": {"w1": {
			"url": "http://w1:{{ db.port }}", "lookalike": "`+ciphertext+`",
			"db": {"port": "`+ciphertext+`", "user": "shop"}, "sops": {"mac": "`+ciphertext+`"}
		}}},
		"all": {"children": ["ungrouped"]}, "ungrouped": {"hosts": ["w1"]}
	}`))
}
