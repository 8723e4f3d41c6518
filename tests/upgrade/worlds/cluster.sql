SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.note_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
  WITH next AS (
    UPDATE cluster SET revision = greatest(revision + 1, extract(epoch FROM now()) * 1000)
    RETURNING revision)
  INSERT INTO changes
  SELECT coalesce(to_jsonb(NEW) ->> 'room', to_jsonb(OLD) ->> 'room', ''), revision FROM next
  ON CONFLICT (room) DO UPDATE SET revision = excluded.revision;
  RETURN NULL;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.audit_log (
    id bigint NOT NULL,
    at bigint NOT NULL,
    actor text NOT NULL,
    actor_name text NOT NULL,
    action text NOT NULL,
    target text NOT NULL,
    target_name text NOT NULL,
    detail text NOT NULL
);
CREATE SEQUENCE public.audit_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_log_id_seq OWNED BY public.audit_log.id;
CREATE TABLE public.blocks (
    person text NOT NULL,
    "position" bigint NOT NULL,
    blocked text NOT NULL
);
CREATE TABLE public.changes (
    room text NOT NULL,
    revision bigint NOT NULL
);
CREATE TABLE public.chat (
    id bigint NOT NULL,
    room text NOT NULL,
    person text NOT NULL,
    name text NOT NULL,
    text text NOT NULL,
    at bigint NOT NULL
);
CREATE SEQUENCE public.chat_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.chat_id_seq OWNED BY public.chat.id;
CREATE TABLE public.cluster (
    revision bigint NOT NULL
);
CREATE TABLE public.edits (
    room text NOT NULL,
    x bigint NOT NULL,
    y bigint NOT NULL,
    blocked bigint,
    cost double precision,
    furniture text
);
CREATE TABLE public.nodes (
    id bigint NOT NULL,
    host text NOT NULL,
    port bigint NOT NULL,
    tls bigint NOT NULL,
    proof bytea NOT NULL,
    writer text NOT NULL,
    renewer text NOT NULL,
    expires timestamp with time zone NOT NULL,
    players bigint DEFAULT 0 NOT NULL
);
CREATE SEQUENCE public.nodes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.nodes_id_seq OWNED BY public.nodes.id;
CREATE TABLE public.people (
    id text NOT NULL,
    name text NOT NULL,
    look text NOT NULL,
    role text NOT NULL,
    room text NOT NULL,
    x bigint,
    y bigint,
    seen bigint NOT NULL,
    player bigint
);
CREATE SEQUENCE public.players
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.plaza_schema (
    version bigint NOT NULL
);
CREATE TABLE public.presences (
    person text NOT NULL,
    node bigint,
    player bigint NOT NULL,
    turn bigint NOT NULL,
    released timestamp with time zone
);
CREATE SEQUENCE public.presences_turn_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.presences_turn_seq OWNED BY public.presences.turn;
CREATE TABLE public.report_lines (
    report bigint NOT NULL,
    "position" bigint NOT NULL,
    text text NOT NULL
);
CREATE TABLE public.reports (
    id bigint NOT NULL,
    at bigint NOT NULL,
    room text NOT NULL,
    reporter text NOT NULL,
    reporter_name text NOT NULL,
    person text NOT NULL,
    name text NOT NULL,
    reason text NOT NULL,
    resolved bigint NOT NULL
);
CREATE SEQUENCE public.reports_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.reports_id_seq OWNED BY public.reports.id;
CREATE TABLE public.room_settings (
    room text NOT NULL,
    key text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.rooms (
    room text NOT NULL,
    node bigint,
    epoch bigint NOT NULL
);
CREATE TABLE public.sanctions (
    person text NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    reason text NOT NULL,
    since bigint NOT NULL,
    until bigint,
    address text
);
CREATE TABLE public.secrets (
    name text NOT NULL,
    value bytea NOT NULL
);
CREATE TABLE public.upload_files (
    room text NOT NULL,
    name text NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE public.uploads (
    room text NOT NULL,
    map text NOT NULL
);
ALTER TABLE ONLY public.audit_log ALTER COLUMN id SET DEFAULT nextval('public.audit_log_id_seq'::regclass);
ALTER TABLE ONLY public.chat ALTER COLUMN id SET DEFAULT nextval('public.chat_id_seq'::regclass);
ALTER TABLE ONLY public.nodes ALTER COLUMN id SET DEFAULT nextval('public.nodes_id_seq'::regclass);
ALTER TABLE ONLY public.presences ALTER COLUMN turn SET DEFAULT nextval('public.presences_turn_seq'::regclass);
ALTER TABLE ONLY public.reports ALTER COLUMN id SET DEFAULT nextval('public.reports_id_seq'::regclass);
INSERT INTO public.audit_log VALUES (1, 1798537729100, 'admin', 'Admin', 'upload', 'attic', '', 'attic.tmj');
INSERT INTO public.audit_log VALUES (2, 1798537729343, 'admin', 'Admin', 'settings', 'attic', '', 'room.name=The Attic, room.password=(hidden)');
INSERT INTO public.audit_log VALUES (3, 1798537729362, 'admin', 'Admin', 'settings', 'Vault', '', 'room.access=members, walk.speed=7');
INSERT INTO public.audit_log VALUES (4, 1798537729391, 'admin', 'Admin', 'settings', 'hall', '', 'room.name=大厅');
INSERT INTO public.audit_log VALUES (5, 1798537729409, 'admin', 'Admin', 'role', 'member:Noel', '', 'moderator');
INSERT INTO public.audit_log VALUES (6, 1798537729448, 'admin', 'Admin', 'role', 'guest:cab8c12a279ba4b3b5da', 'Ada', 'builder');
INSERT INTO public.audit_log VALUES (7, 1798537729467, 'admin', 'Admin', 'role', 'guest:de82b5bccd08161b32ad', 'Bo', 'moderator');
INSERT INTO public.audit_log VALUES (8, 1798537729782, 'admin', 'Admin', 'role', 'member:Max', 'Max', 'builder');
INSERT INTO public.audit_log VALUES (9, 1798537729805, 'admin', 'Admin', 'resolve', '', '', 'report 2');
INSERT INTO public.audit_log VALUES (10, 1798537729814, 'guest:de82b5bccd08161b32ad', 'Bo', 'mute', 'guest:15780675e029dcefa177', 'Cy', 'until 2026-12-29 12:18:49 UTC: Loud');
INSERT INTO public.audit_log VALUES (11, 1798537729820, 'admin', 'Admin', 'ban', 'guest:70fff8af8503f0650818', 'Dee', 'for good: Spam');
INSERT INTO public.audit_log VALUES (12, 1798537729830, 'admin', 'Admin', 'ban', 'guest:3d0510198043005b7812', 'Fay', 'until 2026-12-29 12:18:49 UTC: Fraud');
INSERT INTO public.blocks VALUES ('guest:de82b5bccd08161b32ad', 0, 'guest:6484861d075dc07acb94');
INSERT INTO public.blocks VALUES ('guest:cab8c12a279ba4b3b5da', 0, 'guest:6484861d075dc07acb94');
INSERT INTO public.blocks VALUES ('guest:cab8c12a279ba4b3b5da', 1, 'guest:c1cc029cb10f578c9aaf');
INSERT INTO public.changes VALUES ('attic', 1798537729343);
INSERT INTO public.changes VALUES ('Vault', 1798537729363);
INSERT INTO public.changes VALUES ('hall', 1798537729390);
INSERT INTO public.changes VALUES ('', 1798537729831);
INSERT INTO public.chat VALUES (1, 'hall', 'guest:6484861d075dc07acb94', 'Eve', 'It''s "rude" 👩‍🚀', 1798537729792);
INSERT INTO public.chat VALUES (2, 'hall', 'guest:15780675e029dcefa177', 'Cy', 'Hello', 1798537729794);
INSERT INTO public.chat VALUES (3, 'attic', 'member:Mia', 'Mia', 'Up here', 1798537729794);
INSERT INTO public.chat VALUES (4, 'Vault', 'member:Max', 'Max', 'Members only', 1798537729795);
INSERT INTO public.cluster VALUES (1798537729831);
INSERT INTO public.edits VALUES ('attic', 0, 0, NULL, 2.5, NULL);
INSERT INTO public.edits VALUES ('Vault', 0, 0, 1, NULL, NULL);
INSERT INTO public.edits VALUES ('hall', 0, 0, 1, NULL, 'plant');
INSERT INTO public.people VALUES ('member:Noel', '', '', 'moderator', '', NULL, NULL, 0, NULL);
INSERT INTO public.people VALUES ('guest:70fff8af8503f0650818', 'Dee', '', 'visitor', 'hall', 1, 2, 1798537729821, NULL);
INSERT INTO public.people VALUES ('guest:3d0510198043005b7812', 'Fay', '', 'visitor', 'hall', 2, 1, 1798537729831, NULL);
INSERT INTO public.people VALUES ('guest:de82b5bccd08161b32ad', 'Bo', 'blue', 'moderator', 'hall', 4, 4, 1798537729833, NULL);
INSERT INTO public.people VALUES ('member:Max', 'Max', '', 'builder', 'Vault', 3, 4, 1798537729835, NULL);
INSERT INTO public.people VALUES ('guest:c1cc029cb10f578c9aaf', 'Gus', '', 'visitor', 'hall', 0, 4, 1798537729836, NULL);
INSERT INTO public.people VALUES ('guest:15780675e029dcefa177', 'Cy', '', 'visitor', 'hall', 3, 1, 1798537729857, 5);
INSERT INTO public.people VALUES ('guest:4c7bcf6cb6e94aa0025f', 'Admin', '', 'visitor', 'hall', 2, 2, 1798537729857, 2);
INSERT INTO public.people VALUES ('guest:6484861d075dc07acb94', 'Eve', '', 'visitor', 'hall', 4, 0, 1798537729857, 8);
INSERT INTO public.people VALUES ('guest:cab8c12a279ba4b3b5da', 'Ada', 'red', 'builder', 'hall', 1, 3, 1798537729857, 3);
INSERT INTO public.people VALUES ('member:Mia', 'Mia', '', 'visitor', 'attic', 2, 1, 1798537729857, 9);
INSERT INTO public.plaza_schema VALUES (2);
INSERT INTO public.presences VALUES ('guest:4c7bcf6cb6e94aa0025f', NULL, 2, 1, '2026-12-29 09:48:49.858641+00');
INSERT INTO public.presences VALUES ('guest:cab8c12a279ba4b3b5da', NULL, 3, 2, '2026-12-29 09:48:49.858641+00');
INSERT INTO public.presences VALUES ('guest:de82b5bccd08161b32ad', NULL, 4, 3, '2026-12-29 09:48:49.858641+00');
INSERT INTO public.presences VALUES ('guest:15780675e029dcefa177', NULL, 5, 4, '2026-12-29 09:48:49.858641+00');
INSERT INTO public.presences VALUES ('guest:70fff8af8503f0650818', NULL, 6, 5, '2026-12-29 09:48:49.858641+00');
INSERT INTO public.presences VALUES ('guest:3d0510198043005b7812', NULL, 7, 6, '2026-12-29 09:48:49.858641+00');
INSERT INTO public.presences VALUES ('guest:6484861d075dc07acb94', NULL, 8, 7, '2026-12-29 09:48:49.858641+00');
INSERT INTO public.presences VALUES ('member:Mia', NULL, 9, 8, '2026-12-29 09:48:49.858641+00');
INSERT INTO public.presences VALUES ('member:Max', NULL, 10, 9, '2026-12-29 09:48:49.858641+00');
INSERT INTO public.presences VALUES ('guest:c1cc029cb10f578c9aaf', NULL, 11, 10, '2026-12-29 09:48:49.858641+00');
INSERT INTO public.report_lines VALUES (1, 0, 'It''s "rude" 👩‍🚀');
INSERT INTO public.report_lines VALUES (2, 0, 'Hello');
INSERT INTO public.reports VALUES (1, 1798537729795, 'hall', 'guest:cab8c12a279ba4b3b5da', 'Ada', 'guest:6484861d075dc07acb94', 'Eve', 'About Eve', 0);
INSERT INTO public.reports VALUES (2, 1798537729799, 'hall', 'guest:cab8c12a279ba4b3b5da', 'Ada', 'guest:15780675e029dcefa177', 'Cy', 'About Cy', 1);
INSERT INTO public.room_settings VALUES ('attic', 'room.name', 'The Attic');
INSERT INTO public.room_settings VALUES ('attic', 'room.password', '$argon2id$v=19$m=65536,t=2,p=1$UfhD6rVBYD8IvOoxurwnXw$6N5mdfDKRxQcTzXBZYnfriysM3lSecZC0DocGnLwx2w');
INSERT INTO public.room_settings VALUES ('Vault', 'room.access', 'members');
INSERT INTO public.room_settings VALUES ('Vault', 'walk.speed', '7');
INSERT INTO public.room_settings VALUES ('hall', 'room.name', '大厅');
INSERT INTO public.rooms VALUES ('attic', NULL, 1);
INSERT INTO public.rooms VALUES ('Vault', NULL, 1);
INSERT INTO public.rooms VALUES ('hall', NULL, 1);
INSERT INTO public.sanctions VALUES ('guest:15780675e029dcefa177', 'mute', 'Cy', 'Loud', 1798537729814, 1798546729814, NULL);
INSERT INTO public.sanctions VALUES ('guest:70fff8af8503f0650818', 'ban', 'Dee', 'Spam', 1798537729820, NULL, '127.0.0.2');
INSERT INTO public.sanctions VALUES ('guest:3d0510198043005b7812', 'ban', 'Fay', 'Fraud', 1798537729830, 1798546729830, NULL);
INSERT INTO public.secrets VALUES ('cluster', '\x3166316563326339656234626263396534613161626662343764316330376466');
INSERT INTO public.secrets VALUES ('admin-token', '\x3835383439663337376431666436383737366134393737626332343137316131');
INSERT INTO public.secrets VALUES ('signing', '\x6632333234666533323530343636336338353862663663353161323266643061');
INSERT INTO public.upload_files VALUES ('attic', 'attic.tmj', '\x7b2274797065223a226d6170222c226f7269656e746174696f6e223a226f7274686f676f6e616c222c22696e66696e697465223a66616c73652c227769647468223a342c22686569676874223a322c2274696c657769647468223a312c2274696c65686569676874223a312c2274696c6573657473223a5b7b226669727374676964223a312c226e616d65223a2274696c6573222c22696d616765223a2274696c65732e706e67222c22696d6167657769647468223a312c22696d616765686569676874223a312c22636f6c756d6e73223a312c2274696c65636f756e74223a312c2274696c657769647468223a312c2274696c65686569676874223a317d5d2c226c6179657273223a5b7b2274797065223a2274696c656c61796572222c226e616d65223a2267726f756e64222c227769647468223a342c22686569676874223a322c2264617461223a5b312c312c312c312c312c312c312c315d7d2c7b2274797065223a2274696c656c61796572222c226e616d65223a22636f6c6c6973696f6e73222c227769647468223a342c22686569676874223a322c2264617461223a5b302c302c302c312c302c302c302c305d7d2c7b2274797065223a226f626a65637467726f7570222c226e616d65223a22706c61636573222c226f626a65637473223a5b5d7d5d7d');
INSERT INTO public.upload_files VALUES ('attic', 'tiles.png', '\x89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000d4944415478da63fccfc0500f000485018084a98c210000000049454e44ae426082');
INSERT INTO public.uploads VALUES ('attic', 'attic.tmj');
SELECT pg_catalog.setval('public.audit_log_id_seq', 12, true);
SELECT pg_catalog.setval('public.chat_id_seq', 4, true);
SELECT pg_catalog.setval('public.nodes_id_seq', 1, true);
SELECT pg_catalog.setval('public.players', 11, true);
SELECT pg_catalog.setval('public.presences_turn_seq', 10, true);
SELECT pg_catalog.setval('public.reports_id_seq', 2, true);
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (person, "position");
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (room);
ALTER TABLE ONLY public.chat
    ADD CONSTRAINT chat_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.edits
    ADD CONSTRAINT edits_pkey PRIMARY KEY (room, y, x);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.presences
    ADD CONSTRAINT presences_pkey PRIMARY KEY (person);
ALTER TABLE ONLY public.report_lines
    ADD CONSTRAINT report_lines_pkey PRIMARY KEY (report, "position");
ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.room_settings
    ADD CONSTRAINT room_settings_pkey PRIMARY KEY (room, key);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (room);
ALTER TABLE ONLY public.sanctions
    ADD CONSTRAINT sanctions_pkey PRIMARY KEY (person, kind);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.upload_files
    ADD CONSTRAINT upload_files_pkey PRIMARY KEY (room, name);
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (room);
CREATE INDEX changes_by_revision ON public.changes USING btree (revision);
CREATE INDEX chat_by_room ON public.chat USING btree (room, id);
CREATE INDEX chat_by_time ON public.chat USING btree (at);
CREATE INDEX people_by_seen ON public.people USING btree (seen);
CREATE INDEX presences_by_node ON public.presences USING btree (node);
CREATE INDEX presences_by_release ON public.presences USING btree (released);
CREATE CONSTRAINT TRIGGER changed AFTER INSERT OR DELETE OR UPDATE ON public.room_settings DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.note_change();
CREATE CONSTRAINT TRIGGER changed AFTER INSERT OR DELETE OR UPDATE ON public.sanctions DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.note_change();
CREATE CONSTRAINT TRIGGER changed AFTER INSERT OR DELETE OR UPDATE ON public.uploads DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.note_change();
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_person_fkey FOREIGN KEY (person) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.presences
    ADD CONSTRAINT presences_node_fkey FOREIGN KEY (node) REFERENCES public.nodes(id);
ALTER TABLE ONLY public.report_lines
    ADD CONSTRAINT report_lines_report_fkey FOREIGN KEY (report) REFERENCES public.reports(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_node_fkey FOREIGN KEY (node) REFERENCES public.nodes(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.upload_files
    ADD CONSTRAINT upload_files_room_fkey FOREIGN KEY (room) REFERENCES public.uploads(room) ON DELETE CASCADE;
