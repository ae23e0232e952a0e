- id: stocktake
  name: Validate the inventory
  description: Checks each changed Ansible inventory, and the one beside changed group_vars and host_vars.
  # Strict, because pre-commit hides the warnings of a hook that passes.
  entry: render validate --strict
  language: golang
  # Inventories have no fixed name or extension, so render decides which files they are.
  types: [file]
  require_serial: true
