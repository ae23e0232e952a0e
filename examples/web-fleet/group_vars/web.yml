http_port: 8080
database_url: "postgres://{{ groups.db[0] }}/shop"
