// For Yosys's techmap: rules for memories.
