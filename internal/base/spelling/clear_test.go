package spelling

import (
	"strings"
	"testing"
)

func TestIsClearTypo(t *testing.T) {
	for want, pairs := range map[bool][]string{
		true: {
			"ngnix nginx", "db_pasword db_password", "db_passsword db_password", "web_hots web_host", "oepn_port open_port",
			"DB_PASWORD DB_PASSWORD", "tasks/intall.yml tasks/install.yml",
		},
		false: {
			"nginx nginx", " ", "a ", "master_id master_ip", "sftp_user ftp_user", "https_port http_port", "servers server",
			"pod_cidr prod_cidr", "web12 web21", "web1 web11", "log_src log_scr", "dbn_ame db_name", "db-name db_name",
			"pssword_fle password_file", "ab_cd ba_dc", "wébserver webserver",
		},
	} {
		for _, pair := range pairs {
			a, b, _ := strings.Cut(pair, " ")
			if IsClearTypo(a, b) != want || IsClearTypo(b, a) != want {
				t.Errorf("%q and %q: want %t both ways", a, b, want)
			}
			index := TypoIndex{}
			index.Add(a, b, "other")
			if want && (index.Meant(a) != b || index.Meant(b) != a) || !want && index.Meant(a)+index.Meant(b) != "" {
				t.Errorf("the index takes %q for %q, and %q for %q", a, index.Meant(a), b, index.Meant(b))
			}
		}
	}
}
