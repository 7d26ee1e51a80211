-- Names are searched by range. In Danish "aa" sorts after "z", and in Czech "ch" after "h".
ALTER TABLE players ALTER COLUMN name_key TYPE TEXT COLLATE "C";
