package ansible

import (
	"slices"
	"strings"
)

// FactNames lists the usual facts of the setup module, as keys of ansible_facts. A host may have any number of others.
func FactNames() []string { return slices.Clone(facts) }

// IsFact reports whether a name is among FactNames.
func IsFact(name string) bool { return slices.Contains(facts, name) }

var facts = strings.Fields(`all_ipv4_addresses all_ipv6_addresses apparmor architecture bios_date bios_vendor bios_version
	board_name board_serial board_vendor chassis_serial chassis_vendor cmdline date_time default_ipv4 default_ipv6
	device_links devices distribution distribution_file_variety distribution_major_version distribution_release
	distribution_version domain effective_group_id effective_user_id form_factor fqdn hostname interfaces is_chroot
	kernel kernel_version local machine machine_id memfree_mb memory_mb memtotal_mb mounts nodename os_family pkg_mgr
	proc_cmdline processor processor_cores processor_count processor_nproc processor_threads_per_core processor_vcpus
	product_name product_serial product_uuid product_version python python_version real_group_id real_user_id selinux
	service_mgr swapfree_mb swaptotal_mb system system_capabilities system_vendor uptime_seconds user_dir user_gecos
	user_gid user_id user_shell user_uid userspace_architecture userspace_bits virtualization_role virtualization_type`)
