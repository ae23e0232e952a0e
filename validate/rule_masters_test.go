package validate

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A masterCase is some lines of [OSEv3:vars], and the findings of one family about them.
type masterCase struct {
	release, lines string
	want           []string
}

func runMasterCases(t *testing.T, f family, cases []masterCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.release+" "+c.lines, func(t *testing.T) {
			result := runOn(t, clusterINI(c.release, c.lines), Options{})
			if all := fmt.Sprint(result.Findings); strings.Contains(all, "NEVER-PRINT-ME") {
				t.Errorf("a secret is shown: %s", all)
			}
			result.Findings = slices.DeleteFunc(result.Findings, func(finding Finding) bool {
				return !slices.ContainsFunc(f.rules, func(rule *Rule) bool { return rule.Name == finding.Rule })
			})
			wantFindings(t, result, c.want...)
		})
	}
}

func TestMasterSettings(t *testing.T) {
	signing := "openshift_master_session_auth_secrets=['" + strings.Repeat("NEVER-PRINT-ME", 3) + "']\n"
	const encrypting = "openshift_master_session_encryption_secrets="
	runMasterCases(t, masterFamily(), []masterCase{
		{"3.2", "openshift_master_oauth_grant_method=ask", []string{"10 error grant-method: prompt"}},

		{"3.11", signing + encrypting + "['NEVER-PRINT-ME..']", nil},
		{"3.11", signing + encrypting + "{{ lookup('pipe', 'x') }}", nil},
		{"3.7", signing, []string{"10 error session-secrets: encryption_secrets is not"}},
		{"3.11", signing + encrypting + "['NEVER-PRINT-ME..', 'NEVER-PRINT-ME..']", []string{"11 error session-secrets: 2 and 1"}},
		{"3.11", signing + encrypting + "['NEVER-PRINT-ME']", []string{"11 error session-secrets: 16"}},

		{"3.11", "osm_controller_args={'v': '2'}", []string{"10 error master-setting: list"}},
		{"3.11", "osm_controller_args={'v': ['2'], 'port': [1]}", nil},
		{"3.11", "openshift_master_min_tls_version=1.2", []string{"10 error master-setting: VersionTLS12"}},
		{"3.11", "openshift_master_pod_eviction_timeout=300", []string{"10 error master-setting: 5m"}},
		{"3.11", "openshift_master_pod_eviction_timeout=1m30s", nil},
		{"3.11", "osm_project_request_template=request", []string{"10 error master-setting: namespace/name"}},
		{"3.11", "openshift_master_image_policy_config={'allowedRegistriesForImport': [{'name': 'a'}]}", []string{"10 error master-setting: domainName"}},
		{"3.10", "openshift_master_external_ip_network_cidrs=[]", []string{"10 error master-setting: not valid YAML"}},
		{"3.11", "openshift_master_external_ip_network_cidrs=[]", nil},
		{"3.6", "osm_custom_cors_origins=['*.example.com']", []string{"10 error master-setting: wildcard"}},
		{"3.9", "osm_api_server_args={}", []string{"10 error master-setting: empty dict"}},
		{"3.9", `osm_project_request_message=ask "ops"`, []string{"10 error master-setting: double quote"}},

		{"3.11", "openshift_master_audit_config={'enabled': true}", []string{"10 error invalid-json"}},
		{"3.11", "openshift_master_audit_config=", []string{"10 error invalid-json"}},
		{"3.11", `openshift_master_audit_config={"enabled": true}`, nil},
		{"3.10", "openshift_master_audit_config={'enabled': true}", nil},
		{"3.11", "openshift_master_audit_config={'enabled': true}\nskip_sanity_checks=True", nil},

		{"3.10", "osm_api_server_args={'audit-log-path': ['/dev/null']}", []string{"10 warning master-path: /dev/null"}},
		{"3.11", "osm_api_server_args={'audit-log-path': ['/dev/null'], 'etcd-servers-overrides': ['/events#https://e']}", nil},
		{"3.11", "openshift_master_oauth_templates={'login': '/opt/login.html'}", []string{"10 error master-path: /opt/login.html"}},
		{"3.9", "openshift_master_oauth_templates={'login': '/opt/login.html'}", nil},

		{"3.9", "osm_api_server_args={'runtime-config': ['a=true']}", []string{"10 warning master-setting-ignored: runtime-config"}},
		{"3.10", "osm_api_server_args={'runtime-config': ['a=true']}", nil},
		{"3.11", "osm_api_server_args={'v': ['2']}\nopenshift_cloudprovider_kind=aws", []string{"10 warning master-setting-ignored: cloud-provider"}},
		{"3.10", "osm_api_server_args={'v': ['2']}\nopenshift_cloudprovider_kind=aws", nil},
		{"3.11", "openshift_buildoverrides_force_pull=true\nopenshift_buildoverrides_json={'a': {}}", []string{"10 warning master-setting-ignored: _json is set"}},
		{"3.11", "openshift_master_image_policy_config={'internalRegistryHostname': 'mine'}", []string{"10 warning master-setting-ignored: always"}},
		{"3.7", "etcd_client_port=2479", []string{"10 warning master-setting-ignored: 2379"}},
		{"3.7", "etcd_client_port=2379", nil},
		{"3.2", "openshift_master_audit_config={'enabled': True}", []string{"10 warning master-setting-ignored: several masters"}},

		{"3.11", "openshift_facts_registry_url=a/b", []string{"10 warning master-setting-unsupported: oreg_url"}},
		{"3.6", "r_openshift_master_use_nuage=True", nil},
	})
}

func TestIdentityProviders(t *testing.T) {
	providers := func(entries ...string) string {
		return providersVariable + "=[{" + strings.Join(entries, "}, {") + "}]\n"
	}
	const (
		file   = "'name': 'p', 'kind': 'HTPasswdPasswordIdentityProvider'"
		ldap   = "'name': 'l', 'kind': 'LDAPPasswordIdentityProvider', 'attributes': {'id': ['dn']}, "
		oauth  = "'name': 'o', 'clientID': 'i', 'clientSecret': 'NEVER-PRINT-ME', "
		header = "'name': 'h', 'kind': 'RequestHeaderIdentityProvider', 'headers': ['X'], 'challenge': True"
		users  = "openshift_master_htpasswd_users="
	)
	runMasterCases(t, providerFamily(), []masterCase{
		{"3.11", providers(file, file), []string{"10 error identity-provider: same name"}},
		{"3.11", providers("'name': 'p'"), []string{"10 error identity-provider: kind"}},
		{"3.11", providers(file + ", 'mappingMethod': 'guess'"), []string{"10 error identity-provider: lookup"}},
		{"3.11", providers(file + ", 'colour': 'red'"), []string{"10 error identity-provider: colour"}},
		{"3.11", providers(oauth + "'kind': 'GoogleIdentityProvider', 'challenge': 'true'"), []string{"10 error identity-provider: challenge"}},
		{"3.6", providers(oauth + "'kind': 'GoogleIdentityProvider', 'challenge': 'true'"), nil},
		{"3.11", providers(oauth + "'kind': 'GoogleIdentityProvider', 'client_id': 'j'"), []string{"10 error identity-provider: both"}},
		{"3.4", providers(oauth + "'kind': 'GitHubIdentityProvider', 'teams': ['a/b']"), []string{"10 error identity-provider: teams"}},
		{"3.11", providers(oauth + "'kind': 'GitLabIdentityProvider', 'url': 'https://g'"), nil},

		{"3.11", providers("'name': 'p', 'kind': 'HTPasswordIdentityProvider'"), []string{"10 error provider-settings: HTPasswdPasswordIdentityProvider"}},
		{"3.11", providers("'name': 'a:b', 'kind': 'DenyAllPasswordIdentityProvider'"), []string{"10 error provider-settings: colon"}},
		{"3.9", providers(ldap + "'url': 'dir.example.com'"), []string{"10 error provider-settings: ldap://"}},
		{"3.9", providers(ldap + "'url': '{{ lookup(\"pipe\", \"x\") }}'"), nil},
		{"3.9", providers(ldap + "'url': 'ldaps://d', 'insecure': 'true'"), []string{"10 error provider-settings: no TLS"}},
		{"3.9", providers(ldap + "'url': 'ldap://d', 'insecure': 'true', 'ca': 'a.crt'"), []string{"10 error provider-settings: has a ca"}},
		{"3.9", providers(ldap + "'url': 'ldap://d', 'bind_password': 'NEVER-PRINT-ME'"), []string{"10 error provider-settings: bindDN"}},
		{"3.9", providers(ldap + "'url': 'ldap://d', 'insecure': 'true', 'ca': '', 'bindDN': '', 'bindPassword': ''"), nil},
		{"3.9", providers(header), []string{"10 error provider-settings: challengeURL"}},
		{"3.9", providers(ldap+"'url': 'ldap://d', 'challenge': True", header+", 'challenge_url': 'https://c'"), []string{"10 error provider-settings: only one"}},

		{"3.10", providers(ldap + "'url': 'ldap://d', 'ca': 'own.crt'"), []string{"10 warning provider-ca: openshift_master_ldap_ca_file"}},
		{"3.10", providers(ldap+"'url': 'ldap://d'") + "openshift_master_ldap_ca_file=tls/issuer.crt", nil},

		{"3.9", providers(file + ", 'file': '/etc/users'"), []string{"10 error htpasswd-file: no filename"}},
		{"3.10", providers(file+", 'filename': '/etc/users'") + manageHtpasswd + "=true", []string{"10 error htpasswd-file: filename"}},
		{"3.10", providers(file + ", 'file': '/etc/origin/master/htpasswd'"), nil},
		{"3.11", providers(file + ", 'file': '/etc/origin/master/htpasswd'"), []string{"10 error htpasswd-file: " + manageHtpasswd}},
		{"3.11", providers(file+", 'file': '/etc/users'") + manageHtpasswd + "=true", []string{"10 warning htpasswd-file: no effect"}},

		{"3.11", providers(file) + users + "{'ann': '$apr1$a$b'}", nil},
		{"3.11", providers(file) + users + "{'ann': 'NEVER-PRINT-ME'}", []string{"11 warning htpasswd-users: not a hash"}},
		{"3.11", providers(file) + users + "{'a:b': '$apr1$a$b'}", []string{"11 warning htpasswd-users: one line"}},
		{"3.11", providers(file) + users + "{'ann': '$apr1$a$b'}\n" + manageHtpasswd + "=false", []string{"11 warning htpasswd-users: no effect"}},
	})
}
