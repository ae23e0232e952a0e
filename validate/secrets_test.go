package validate

import (
	"strings"
	"testing"
	"unicode/utf8"

	"stocktake/inventory"
)

func TestNoSourceLineShowsASecret(t *testing.T) {
	const secret = "S3CRET"
	for name, text := range map[string]string{
		"hosts.ini": `[OSEv3:vars]
oreg_auth_password=S3CRET with blanks S3CRET
openshift_master_identity_providers=[{'name': 'é', 'bindPassword': 'S3CRET, "S3CRET"', 'kind': 'x'}]
broken=[{'clientSecret': S3CRET', 'a': 1]
openshift_master_htpasswd_users={'ann': 'S3CRET'}
openshift_master_session_auth_secrets=['S3CRET', 'S3CRET']
openshift_http_proxy=http://ann:S3CRET@proxy:3128
mine=S3CRET
openshift_cloudprovider_aws_secret_key={{ mine }}
environment=[{'name': 'STATS_PASSWORD', 'value': 'S3CRET'}]
[OSEv3]
m1 ansible_ssh_pass="S3CRET S3CRET" ansible_become_pass=S3CRET a=1
`,
		"group_vars/all.yml": `ldap:
  bindPassword: >
    S3CRET
    S3CRET
  url: x
tokens:
  - S3CRET
  - "S3CRET
    S3CRET"
material: |
  -----BEGIN RSA PRIVATE KEY-----
  S3CRET
  -----END RSA PRIVATE KEY-----
env:
  - name: DB_PASSWORD
    value: >
      S3CRET
      S3CRET
`,
		"host_vars/m1.yml": "bindPassword: |\n  S3CRET\n\tS3CRET: [\nkey_text: -----BEGIN PRIVATE KEY-----\nS3CRET\n",
	} {
		result := runOn(t, "m1\n", Options{NoPack: true}, map[string]string{name: text})
		files := result.Inventory.Files()
		for i, line := range strings.Split(text, "\n") {
			shown := result.SourceLine(inventory.Position{File: files[len(files)-1], Line: i + 1})
			if strings.Contains(shown, secret) || utf8.RuneCountInString(shown) != utf8.RuneCountInString(line) {
				t.Errorf("%s is shown as %s", line, shown)
			}
		}
	}
}
