# from the wiki
node-name: lab_node1
