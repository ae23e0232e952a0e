version: 1
inventory: hosts.ini
pack: none
schema: schema
templates: templates
